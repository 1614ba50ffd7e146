#include "support/dat_writer.hpp"

#include "base/bytes.hpp"

#include <algorithm>

namespace flapscope::test {
namespace {

constexpr std::uint32_t neverSet = 0xCDCDCDCD;
const Box datRoom{{-2, -2, 0}, {2, 2, 3}};

class RecordWriter : public ByteWriter {
public:
    explicit RecordWriter(std::uint32_t id) { u32(id); }

    void words(std::initializer_list<std::size_t> values) {
        for (const std::size_t value : values) u32(value);
    }
    void halves(std::initializer_list<std::size_t> values) {
        for (const std::size_t value : values) u16(value);
    }
    void junk(std::size_t size) { append(std::string(size, '\xCD')); }
    void align() { junk((4 - bytes().size() % 4) % 4); }
    void tag(std::string_view name) { append(std::string(name.rbegin(), name.rend())); }

    void objects(const std::vector<DatObject>& all) {
        u32(all.size());
        for (const DatObject& object : all) write(object);
    }

    /// Vertex 4n + i is corner i of polygon n.
    void vertices(const std::vector<Polygon>& all) {
        words({1, all.size() * 4});
        for (const Polygon& polygon : all) {
            for (std::size_t i = 0; i < 4; ++i) {
                halves({std::size_t{polygon.id()} * 4 + i, 1});
                write(polygon.vertices()[i]);
                junk(20);
            }
        }
    }

    /// Two-sided, with texture points on both sides.
    void polygon(std::size_t id) {
        u16(id);
        u8(4);
        u8(0);
        words({2, neverSet});
        halves({id * 4, id * 4 + 1, id * 4 + 2, id * 4 + 3});
        junk(8);
    }

    void physicsTree(const std::vector<std::uint16_t>& polygons, std::size_t depth) {
        const Sphere bounds{Vec3{0}, 10};
        for (std::size_t level = 1; level < depth; ++level) {
            tag("BPnN");
            write(Plane{{0, 0, 1}, 50});
        }
        tag("LEAF");
        words({0, 0});
        write(bounds);
        countedArray(polygons);
        for (std::size_t level = 1; level < depth; ++level) {
            tag("LEAF");
            junk(24); // Retail leaves an empty leaf's sphere unset.
            u32(0);
            write(bounds);
        }
    }
};

} // namespace

std::uint32_t wordAt(std::string_view bytes, std::size_t offset) {
    return ByteReader(bytes.substr(offset)).u32();
}

void setWord(std::string& bytes, std::size_t offset, std::uint32_t value) {
    bytes.replace(offset, 4, reinterpret_cast<const char*>(&value), 4);
}

DatWriter::DatWriter(DatKind kind) : kind_(kind), blockSize_(kind == DatKind::Cell ? 256 : 1024), bytes_(1024, '\0') {}

DatFile::Entry& DatWriter::add(std::uint32_t id, std::string_view record) {
    entries_.push_back({0, 3, id, writeChain(record), static_cast<std::uint32_t>(record.size()), 0, 1});
    return entries_.back();
}

std::string DatWriter::finish() {
    const auto byId = [](const DatFile::Entry& a, const DatFile::Entry& b) { return a.id < b.id; };
    if (!std::is_sorted(entries_.begin(), entries_.end(), byId)) std::sort(entries_.begin(), entries_.end(), byId);
    const std::uint32_t root = writeNode(0, entries_.size());
    setWord(bytes_, 0x140, 0x5442);
    setWord(bytes_, 0x144, static_cast<std::uint32_t>(blockSize_));
    setWord(bytes_, 0x148, static_cast<std::uint32_t>(bytes_.size()));
    setWord(bytes_, 0x14C, static_cast<std::uint32_t>(kind_));
    setWord(bytes_, 0x150, kind_ == DatKind::Cell ? 1 : 0);
    setWord(bytes_, datRootField, root);
    return std::move(bytes_);
}

// The last block is written first, so every chain runs backwards through the file.
std::uint32_t DatWriter::writeChain(std::string_view data) {
    const std::size_t payload = blockSize_ - 4;
    std::uint32_t next = 0;
    for (std::size_t block = (data.size() + payload - 1) / payload; block-- > 0;) {
        const std::size_t start = bytes_.size();
        bytes_.append(reinterpret_cast<const char*>(&next), 4).append(data.substr(block * payload, payload));
        bytes_.resize(start + blockSize_, '\xCD');
        next = static_cast<std::uint32_t>(start);
    }
    return next;
}

std::uint32_t DatWriter::writeNode(std::size_t begin, std::size_t end) {
    std::array<std::uint32_t, 62> children{leafMark};
    std::vector<DatFile::Entry> here;
    const std::size_t count = end - begin;
    if (count <= entriesPerNode) {
        here.assign(entries_.data() + begin, entries_.data() + end);
    } else {
        std::size_t childCapacity = entriesPerNode + 1; // Each with the entry that follows it.
        while (childCapacity * (entriesPerNode + 1) <= count) childCapacity *= entriesPerNode + 1;
        const std::size_t childCount = count / childCapacity + 1;
        for (std::size_t i = 0, from = begin; i < childCount; ++i) {
            const std::size_t to = begin + (count + 1) * (i + 1) / childCount - 1;
            children.at(i) = writeNode(from, to);
            if (to < end) here.push_back(entries_[to]);
            from = to + 1;
        }
    }
    ByteWriter node;
    node.write(children);
    node.countedArray(here);
    return writeChain(node.bytes() + std::string(1716 - node.bytes().size(), '\xCD'));
}

std::string regionRecord() {
    RecordWriter out(0x13000000);
    out.words({1, 3});
    out.u16(9);
    out.append("Synthetic");
    out.align();
    out.junk(32);
    for (int i = 0; i < 256; ++i) out.write(static_cast<float>(i) / 2);
    out.junk(40);
    return out.bytes();
}

std::string landBlockRecord(LandblockId id, std::uint8_t heightIndex, bool hasInfo) {
    RecordWriter out(raw(cellIn(id, 0xFFFF)));
    out.u32(hasInfo ? 1 : 0);
    out.append(std::string(162, '\0') + std::string(81, static_cast<char>(heightIndex)));
    out.align();
    return out.bytes();
}

std::string landBlockInfoRecord(LandblockId id, const std::vector<DatObject>& objects,
                                const std::optional<DatObject>& shell,
                                const std::vector<std::array<std::uint16_t, 2>>& portals) {
    RecordWriter out(raw(cellIn(id, 0xFFFE)));
    out.u32(0);
    out.objects(objects);
    out.halves({shell ? 1U : 0U, 0});
    if (!shell) return out.bytes();
    out.write(*shell);
    out.words({1, portals.size()});
    for (const auto& [cell, twin] : portals) {
        out.halves({1, cell, twin, 1, cell});
        out.align();
    }
    return out.bytes();
}

std::string envCellRecord(CellId id, const DatFrame& frame, const std::vector<OpenSide>& portals,
                          const std::vector<DatObject>& objects) {
    const auto exits = static_cast<std::size_t>(std::ranges::count(portals, CellId::None, &OpenSide::leadsTo));
    RecordWriter out(raw(id));
    out.words({(exits > 0 ? 1U : 0U) | (objects.empty() ? 0U : 2U), raw(id)});
    out.u8(1);
    out.u8(portals.size());
    out.halves({portals.size() - exits, 0, boxEnvironment & 0xFFFFU, 0});
    out.write(frame);
    for (const auto& [side, other] : portals) {
        const bool isExit = other == CellId::None;
        out.halves({isExit ? 7U : 3U, static_cast<std::size_t>(side), isExit ? 0xFFFF : lowWord(other),
                    isExit ? 0xFFFFU : 0U});
    }
    for (const OpenSide& portal : portals) {
        if (portal.leadsTo != CellId::None) out.u16(lowWord(portal.leadsTo));
    }
    if (!objects.empty()) out.objects(objects);
    return out.bytes();
}

std::string boxEnvironmentRecord(std::string_view lastTag) {
    std::vector<Polygon> sides;
    for (const Side side : {Side::Ceiling, Side::Floor, Side::North, Side::South, Side::East, Side::West}) {
        sides.push_back(sideOf(datRoom, side));
    }
    RecordWriter out(boxEnvironment);
    out.words({1, 0, 6, 4, 2});
    out.vertices(sides);
    for (const Polygon& side : sides) out.polygon(side.id());
    out.halves({0, 1});
    out.align();

    const bool lastHasPlane = lastTag == "Bpnn";
    for (const Polygon& side : sides) {
        out.tag(lastHasPlane && &side == &sides.back() ? lastTag : "BPnn");
        out.write(side.plane());
    }
    if (!lastHasPlane) {
        out.tag(lastTag);
        out.junk(lastTag == "LEAF" ? 4 : 16);
    }
    for (std::size_t id = 2; id < 6; ++id) out.polygon(id);
    out.physicsTree({2, 3, 4, 5}, 2);
    out.u32(0);
    out.align();
    return out.bytes();
}

std::string wallGfxObjRecord(std::uint32_t id, std::size_t depth) {
    const Polygon wall = wallModel().meshes[0].polygons->polygons()[0];
    RecordWriter out(id);
    out.u32(depth > 0 ? 0xB : 0xA);
    out.u8(0);
    out.vertices({wall});
    if (depth > 0) {
        out.append({"\x80\x01", 2}); // One, as a two-byte count.
        out.polygon(wall.id());
        out.physicsTree({wall.id()}, depth);
    }
    out.junk(12);
    out.append({"\xC0\x00\x01\x00", 4}); // And as a four-byte one.
    out.polygon(wall.id());
    out.tag("PORT");
    out.junk(16);
    out.tag("LEAF");
    out.junk(4);
    out.tag("BpIn");
    out.junk(32);
    out.u32(0);
    out.junk(16);
    out.words({1, 1});
    out.junk(6 + 4);
    return out.bytes();
}

std::string setupRecord(std::uint32_t id, const std::vector<DatObject>& parts, const std::vector<Cylinder>& cylinders,
                        const std::vector<Sphere>& spheres, std::uint32_t hooks) {
    RecordWriter out(id);
    out.words({0, parts.size()});
    for (const DatObject& part : parts) out.u32(part.model);
    out.words({0, 0, 2, 0x65});
    for (const DatObject& part : parts) out.write(part.frame);
    out.words({hooks, 0}); // Placement 0, which the resting one outranks.
    for (std::size_t i = 0; i < parts.size(); ++i) out.write(DatFrame{Vec3{50}});
    out.u32(0);
    out.countedArray(cylinders);
    out.countedArray(spheres);
    out.junk(48);
    out.u32(0);
    out.junk(20);
    return out.bytes();
}

std::string retailSizedCellFile() {
    std::vector<std::string> cells;
    for (std::uint32_t i = 0; i < 100; ++i) {
        const std::vector<OpenSide> doors{{Side::West, CellId{0x100 + (i + 99) % 100}},
                                          {Side::East, CellId{0x100 + (i + 1) % 100}}};
        cells.push_back(envCellRecord(CellId{0x100 + i}, {{4 * i, -10, 0}}, doors));
    }
    std::string land = landBlockRecord({}, 0, false);
    DatWriter file(DatKind::Cell);
    const auto addAs = [&](CellId id, std::string& record) {
        setWord(record, 0, raw(id));
        file.add(raw(id), record);
    };
    for (int index = 0; index < landblocksPerSide * landblocksPerSide; ++index) {
        const LandblockId block = landblockAt(index / landblocksPerSide, index % landblocksPerSide);
        const bool hasDungeon = index < 7350;
        for (std::uint32_t i = 0; hasDungeon && i < 100; ++i) addAs(cellIn(block, 0x100 + i), cells[i]);
        addAs(cellIn(block, 0xFFFF), land);
    }
    return file.finish();
}

std::string boxPortalFile() {
    DatWriter file(DatKind::Portal);
    file.add(boxEnvironment, boxEnvironmentRecord());
    file.add(0x13000000, regionRecord());
    return file.finish();
}

} // namespace flapscope::test
