#include "world/dat_file.hpp"

#include "base/bytes.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace flapscope {
namespace {

constexpr std::size_t datHeaderStart = 0x140;
constexpr std::size_t datHeaderEnd = 0x190;
constexpr std::size_t mostNodeEntries = 61;
constexpr std::size_t deepestDirectory = 32;     // Retail's has 4 levels.
constexpr std::size_t largestRecord = 4U << 20U; // Of the kinds that we read.

struct DirectoryNode {
    std::array<std::uint32_t, mostNodeEntries + 1> children;
    std::uint32_t count;
    std::array<DatFile::Entry, mostNodeEntries> entries;

    [[nodiscard]] bool isLeaf() const { return children[0] == 0 || children[0] == 0xCDCDCDCD; }
};
static_assert(sizeof(DirectoryNode) == 1716);

} // namespace

struct DatFile::Search {
    std::uint32_t first;
    std::uint32_t last;
    std::vector<std::uint32_t> path{}; ///< Offsets of the nodes from the root down.
    std::vector<Entry> found{};
};

DatFile::DatFile(std::string name, platform::MappedFile file) : name_(std::move(name)), file_(std::move(file)) {
    if (!hasSignature(file_.bytes)) {
        refuse("{}: this is not a DAT file of the game, or it is truncated within its header", name_);
    }
    ByteReader header(file_.bytes.substr(datHeaderStart + 4));
    blockSize_ = header.u32();
    const std::uint32_t statedSize = header.u32();
    const std::uint32_t dataSet = header.u32();
    const std::uint32_t subset = header.u32();
    header.skip(12);
    root_ = header.u32();

    if (dataSet != 2 && (dataSet != 1 || subset != 0)) {
        refuse("{}: this is the wrong kind of DAT file (data set {}, subset {}); the world is in client_cell_1.dat "
               "and client_portal.dat",
               name_, dataSet, subset);
    }
    kind_ = static_cast<DatKind>(dataSet);
    if (blockSize_ < 64 || blockSize_ > 65536)
        refuse("{}: its header is damaged: blocks of {} bytes", name_, blockSize_);
    if (file_.bytes.size() < statedSize) {
        refuse("{}: it is truncated: {} bytes, where its header says {}", name_, grouped(file_.bytes.size()),
               grouped(statedSize));
    }
}

DatFile DatFile::open(const std::filesystem::path& path) {
    return {printable(utf8(path)), platform::mapFile(path)};
}

bool DatFile::hasSignature(std::string_view bytes) {
    return bytes.size() >= datHeaderEnd && ByteReader(bytes.substr(datHeaderStart)).u32() == 0x5442;
}

std::vector<DatFile::Entry> DatFile::list(std::uint32_t first, std::uint32_t last) {
    Search state{first, last};
    try {
        search(root_, -1, std::int64_t{1} << 32U, state);
    } catch (const InputError& error) {
        refuse("{}: its directory is damaged at offset 0x{:X}, on the way to record {}: {}", name_, state.path.back(),
               hexId(first), error.what());
    }
    return std::move(state.found);
}

std::optional<DatFile::Entry> DatFile::find(std::uint32_t id) {
    const std::vector<Entry> found = list(id, id);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

// Every id under this node must lie strictly between `above` and `below`, so no entry can be met twice.
void DatFile::search(std::uint32_t offset, std::int64_t above, std::int64_t below, Search& state) {
    state.path.push_back(offset);
    if (std::ranges::count(state.path, offset) > 1) refuse("it is cyclic");
    if (state.path.size() > deepestDirectory) refuse("it is deeper than the limit of {} levels", deepestDirectory);
    const auto node = ByteReader(readChain(offset, sizeof(DirectoryNode))).read<DirectoryNode>();
    if (node.count > mostNodeEntries) refuse("a node claims {} entries", node.count);

    for (std::size_t i = 0; i <= node.count; ++i) {
        const std::int64_t next = i < node.count ? node.entries[i].id : below;
        if (next <= above) refuse("its ids are out of order");
        if (!node.isLeaf() && above < state.last && next > state.first) search(node.children[i], above, next, state);
        if (i < node.count && next >= state.first && next <= state.last) state.found.push_back(node.entries[i]);
        above = next;
    }
    state.path.pop_back();
}

std::string DatFile::read(const Entry& entry) {
    if ((entry.flags & 1U) != 0) refuse("it is compressed, which the game's own records never are");
    if (entry.size > largestRecord) refuse("it is larger than the limit of {} MB", largestRecord >> 20U);
    return readChain(entry.offset, entry.size);
}

std::optional<std::uint32_t> DatFile::iteration() {
    try {
        if (const std::optional<Entry> entry = find(0xFFFF0001)) return ByteReader(read(*entry)).u32();
    } catch (const InputError&) { // It is only ever printed.
    }
    return std::nullopt;
}

std::string DatFile::readChain(std::uint32_t offset, std::size_t size) {
    std::string bytes;
    std::vector<std::uint32_t> blocks;
    while (bytes.size() < size) {
        const std::size_t wanted = std::min<std::size_t>(size - bytes.size(), blockSize_ - 4);
        if (offset == 0) refuse("its chain of blocks ends early");
        if (offset < datHeaderEnd || offset + std::uint64_t{4} + wanted > file_.bytes.size()) {
            refuse("its chain of blocks leaves the file");
        }
        blocks.push_back(offset);
        ByteReader block(file_.bytes.substr(offset));
        offset = block.u32();
        bytes.append(block.take(wanted));
    }
    std::ranges::sort(blocks);
    if (std::ranges::adjacent_find(blocks) != blocks.end()) refuse("its chain of blocks is cyclic");
    bytesRead_ += size;
    return bytes;
}

} // namespace flapscope
