#include "support/dat_writer.hpp"
#include "support/files.hpp"
#include "support/sweeps.hpp"
#include "world/dat_world.hpp"
#include "world/load_world.hpp"

#include <functional>

namespace flapscope::test {
namespace {

using testing::AllOf, testing::ElementsAre, testing::HasSubstr, testing::IsEmpty;

constexpr LandblockId village{0x2030};
constexpr CellId hall = cellIn(village, 0x100);
constexpr CellId porch = cellIn(village, 0x101);
constexpr CellId green = cellIn(village, 1);
constexpr std::uint32_t villageInfo = 0x2030FFFE;
constexpr std::uint32_t wallId = 0x01000001;
constexpr std::uint32_t ghostId = 0x01000002;
constexpr std::uint32_t postId = 0x02000001;
constexpr std::uint32_t shellId = 0x02000002;

/// On ground at z = 10: a hall from (10, 10) to (14, 14), a porch east of it with an exit at x = 18, a wall along
/// y = 8 as their shell, and a post at (4, 4).
class SyntheticGame : public testing::Test {
protected:
    std::map<std::uint32_t, std::string> records{
        {0x2030FFFF, landBlockRecord(village, 20, true)},
        {villageInfo, landBlockInfoRecord(village, {{postId, {{4, 4, 10}}}}, DatObject{shellId, {{12, 12, 10}}},
                                          {{0x101, 1}, {0x100, 0xFFFF}})},
        {raw(hall), envCellRecord(hall, {{12, 12, 10}}, {{Side::East, porch}})},
        {raw(porch), envCellRecord(porch, {{16, 12, 10}}, {{Side::West, hall}, {Side::East, CellId::None}})},
        {boxEnvironment, boxEnvironmentRecord()},
        {wallId, wallGfxObjRecord(wallId)},
        {ghostId, wallGfxObjRecord(ghostId, 0)},
        {postId, setupRecord(postId, {{ghostId}}, {{Vec3{0}, 0.5F, 3}}, {{Vec3{0}, 2}})},
        {shellId, setupRecord(shellId, {{wallId, {{0, -4, 0}}}, {wallId, {{0, -6, 0}}}})},
        {0x13000000, regionRecord()}};
    DatWriter cellWriter{DatKind::Cell};
    DatWriter portalWriter{DatKind::Portal};
    std::function<void(DatFile::Entry&)> editEntry = [](DatFile::Entry&) {};
    std::function<void(std::string&)> editCellFile = [](std::string&) {};
    TempFolder folder;

    const ViewerInput atHallWall = fromPivot(hall, {12, 12, 11.5}, {12, 15, 11.5});
    const ViewerInput atPost = fromPivot(green, {4, 1, 11.5}, {4, 7, 11.5});

    void write(std::string_view cellName = "client_cell_1.dat", std::string_view portalName = "client_portal.dat") {
        for (const auto& [id, record] : records)
            editEntry((id >= 0x20000000 ? cellWriter : portalWriter).add(id, record));
        std::string cellFile = cellWriter.finish();
        editCellFile(cellFile);
        folder.write(cellName, cellFile);
        folder.write(portalName, portalWriter.finish());
    }
    LoadedWorld load(LandblockId wanted = village) {
        write();
        return loadWorld({folder.path()}, {wanted});
    }
    std::string refusal() {
        return refusalOf([&] { load(); });
    }
};

TEST_F(SyntheticGame, GivesCellsGroundAndObjects) {
    const LoadedWorld loaded = load();
    const World& world = *loaded.world;
    EXPECT_THAT(loaded.problems, IsEmpty());
    EXPECT_THAT(loaded.sources, ElementsAre(HasSubstr("2 cells and 1 landblock")));
    EXPECT_TRUE(isNear(sweep(world, atHallWall).eye, {12, 13.7, 11.5}, clipTolerance));
    EXPECT_TRUE(isNear(sweep(world, atPost).eye, {4, 3.2, 11.5})); // Its cylinder outranks its sphere.
    EXPECT_TRUE(isNear(sweep(world, fromPivot(green, {2, 20, 11.5}, {2, 20, 8})).eye, {2, 20, 10.3}));
    EXPECT_EQ(sweep(world, fromPivot(hall, {13, 12, 11.5}, {19, 12, 11.5})).viewerCell, green);
    EXPECT_EQ(sweep(world, fromPivot(green, {19, 12, 11.5}, {13, 12, 11.5})).viewerCell, hall);
    EXPECT_THAT(world.parts().buildings.at(0).entrances, ElementsAre(porch));
    EXPECT_TRUE(world.parts().cells.at(hall).shape->walled);
}

TEST_F(SyntheticGame, ASetupAsAShellCollidesWithItsFirstPartOnly) {
    EXPECT_TRUE(
        isNear(sweep(*load().world, fromPivot(green, {12, 4, 11}, {12, 9, 11})).eye, {12, 7.7, 11}, clipTolerance));
}

TEST_F(SyntheticGame, TheLastPlaneOfACellTreeCounts) {
    const LoadedWorld loaded = load();
    EXPECT_TRUE(loaded.world->find(hall)->holds({10.1, 12, 11}));
    EXPECT_FALSE(loaded.world->find(hall)->holds({9.9, 12, 11}));
}

TEST_F(SyntheticGame, ACellTreeMayEndInALeaf) {
    records[boxEnvironment] = boxEnvironmentRecord("LEAF");
    EXPECT_EQ(load().world->parts().cells.at(hall).shape->volume.size(), 6U);
}

TEST_F(SyntheticGame, ACellTreeMayEndInAJunkPlane) {
    records[boxEnvironment] = boxEnvironmentRecord("BPOL");
    EXPECT_EQ(load().world->parts().cells.at(hall).shape->volume.size(), 6U);
}

TEST_F(SyntheticGame, ATiltedFrameIsFollowed) {
    // A quarter turn about x, rounded and with w negative: the cell's ceiling, 3 m up, comes to lie to the south.
    records[raw(hall)] = envCellRecord(hall, {{12, 12, 10}, {-0.707107F, -0.707107F, 0, 0}}, {{Side::East, porch}});
    EXPECT_TRUE(
        isNear(sweep(*load().world, fromPivot(hall, {11, 11, 10}, {11, 7, 10})).eye, {11, 9.3, 10}, clipTolerance));
}

TEST_F(SyntheticGame, UnsetLeavesAndDeepDirectoriesAreRead) {
    cellWriter.leafMark = portalWriter.leafMark = 0xCDCDCDCD;
    cellWriter.entriesPerNode = portalWriter.entriesPerNode = 2;
    for (std::uint32_t low = 0x200; low < 0x260; ++low) {
        records[raw(cellIn(village, low))] = envCellRecord(cellIn(village, low), {{low, -50, 0}}, {});
    }
    const LoadedWorld loaded = load();
    EXPECT_THAT(loaded.problems, IsEmpty());
    EXPECT_EQ(loaded.world->parts().cells.size(), 2U + 0x60);
}

TEST_F(SyntheticGame, AnIterationRecordOfSeveralRunsIsShown) {
    const std::array<std::int32_t, 5> runs{12, -5, 1, -7, 20};
    records[0xFFFF0001] = std::string(reinterpret_cast<const char*>(runs.data()), sizeof runs);
    EXPECT_THAT(load().sources, ElementsAre(HasSubstr("client_cell_1.dat (iteration 12)")));
}

TEST_F(SyntheticGame, ANeighbourGivesOnlyWhatItsBuildingsLeadTo) {
    records[0x20300200] = envCellRecord(CellId{0x20300200}, {{50, -50, 0}}, {});
    const LoadedWorld loaded = load(LandblockId{0x2131});
    EXPECT_THAT(loaded.world->parts().cells, ElementsAre(testing::Key(hall), testing::Key(porch)));
    EXPECT_THAT(loadWorld({folder.path()}, {LandblockId{0x2230}}).world->parts().landblocks, IsEmpty());
}

TEST_F(SyntheticGame, IsFoundInAnyCaseBelowAFolderOrByOneFile) {
    write("Turbine/AC/Client_Cell_1.DAT", "Turbine/AC/CLIENT_PORTAL.dat");
    folder.write("Turbine/AC/client_highres.dat", "not ours");
    for (const char* path : {"", "Turbine/AC/Client_Cell_1.DAT", "Turbine/AC/CLIENT_PORTAL.dat"}) {
        EXPECT_NE(loadWorld({folder.path() / path}, {village}).world->find(hall), nullptr) << path;
    }
}

TEST_F(SyntheticGame, OneFileAloneIsRefused) {
    write("client_cell_1.dat", "other.bin");
    EXPECT_THAT(refusalOf([&] { loadWorld({folder.path()}, {}); }), HasSubstr("client_portal.dat is needed too"));
    EXPECT_NE(loadWorld({folder.path(), folder.path() / "other.bin"}, {village}).world->find(hall), nullptr);
}

TEST_F(SyntheticGame, SwappedFilesAreRefused) {
    write("client_portal.dat", "client_cell_1.dat");
    EXPECT_THAT(refusalOf([&] { loadWorld({folder.path()}, {}); }),
                HasSubstr("client_portal.dat: this is the wrong kind"));
}

TEST_F(SyntheticGame, TheLanguageFileIsRefused) {
    editCellFile = [](std::string& file) { setWord(file, 0x14C, 3); };
    EXPECT_THAT(refusal(), HasSubstr("client_cell_1.dat: this is the wrong kind of DAT file (data set 3"));
}

TEST_F(SyntheticGame, AnEmptyFileIsRefused) {
    editCellFile = [](std::string& file) { file.clear(); };
    EXPECT_THAT(refusal(), HasSubstr("client_cell_1.dat: this is not a DAT file"));
}

TEST_F(SyntheticGame, ATruncatedFileIsRefused) {
    editCellFile = [](std::string& file) { file.resize(file.size() - 300); };
    EXPECT_THAT(refusal(), HasSubstr("client_cell_1.dat: it is truncated"));
}

TEST_F(SyntheticGame, ACyclicDirectoryIsRefused) {
    editCellFile = [](std::string& file) { setWord(file, wordAt(file, datRootField) + 4, wordAt(file, datRootField)); };
    EXPECT_THAT(refusal(), AllOf(HasSubstr("client_cell_1.dat"), HasSubstr("record 0x"), HasSubstr("cyclic")));
}

TEST_F(SyntheticGame, ADirectoryThatLeavesTheFileIsRefused) {
    editCellFile = [](std::string& file) { setWord(file, datRootField, 0xFFFFFFF0); };
    EXPECT_THAT(refusal(), HasSubstr("leaves the file"));
}

/// One way to spoil the porch's record, and what is said about it.
struct Damage {
    const char* says;
    void (*toRecord)(std::string&);
    void (*toEntry)(DatFile::Entry&) = [](DatFile::Entry&) {};

    friend std::ostream& operator<<(std::ostream& out, const Damage& damage) { return out << damage.says; }
};
class BadCell : public SyntheticGame, public testing::WithParamInterface<Damage> {};

TEST_P(BadCell, CostsOnlyTheSweepsThatReachIt) {
    GetParam().toRecord(records[raw(porch)]);
    editEntry = [](DatFile::Entry& entry) { entry.id == raw(porch) ? GetParam().toEntry(entry) : void(); };
    const LoadedWorld loaded = load();
    EXPECT_THAT(loaded.problems,
                ElementsAre(AllOf(HasSubstr("client_cell_1.dat: record 0x20300101"), HasSubstr(GetParam().says))));
    EXPECT_FALSE(sweep(*loaded.world, atHallWall).sweep.gaps.reached);
    EXPECT_EQ(sweep(*loaded.world, fromPivot(hall, {13, 12, 11.5}, {16, 12, 11.5})).sweep.gaps.reached,
              Missing::cell(porch));
}

void leaveAlone(std::string& /*record*/) {}

INSTANTIATE_TEST_SUITE_P(
    Dat, BadCell,
    testing::Values(Damage{"it ends early", [](std::string& record) { record.resize(30); }},
                    Damage{"longer than its contents", [](std::string& record) { record += "more"; }},
                    Damage{"another id", [](std::string& record) { setWord(record, 0, 7); }},
                    Damage{"not a point", [](std::string& record) { setWord(record, 22, 0x7FC00000); }},
                    Damage{"not a pure rotation", [](std::string& record) { setWord(record, 34, 0xCDCDCDCD); }},
                    Damage{"compressed", leaveAlone, [](DatFile::Entry& entry) { entry.flags = 1; }},
                    Damage{"chain of blocks ends early", leaveAlone, [](DatFile::Entry& entry) { entry.size = 600; }},
                    Damage{"larger than the limit", leaveAlone, [](DatFile::Entry& entry) { entry.size = 0xFFFFFFFF; }},
                    Damage{"leaves the file", leaveAlone, [](DatFile::Entry& entry) { entry.offset = 0x7FFFFFFF; }}));

TEST_F(SyntheticGame, ACyclicChainIsABadRecord) {
    std::uint32_t block = 0;
    editEntry = [&](DatFile::Entry& entry) {
        if (entry.id != raw(porch)) return;
        block = entry.offset;
        entry.size = 600;
    };
    editCellFile = [&](std::string& file) { setWord(file, block, block); };
    EXPECT_THAT(load().problems, ElementsAre(HasSubstr("record 0x20300101: its chain of blocks is cyclic")));
}

TEST_F(SyntheticGame, ABadInfoMakesTheOutdoorsMissingAndNotEmpty) {
    records[villageInfo].resize(20);
    const LoadedWorld loaded = load();
    EXPECT_THAT(loaded.problems, ElementsAre(HasSubstr("0x2030FFFE")));
    EXPECT_EQ(sweep(*loaded.world, atPost).sweep.gaps.reached, Missing::cell(green));
    EXPECT_FALSE(sweep(*loaded.world, atHallWall).sweep.gaps.reached);
}

TEST_F(SyntheticGame, SoDoesAnInfoThatIsPromisedAndAbsent) {
    records.erase(villageInfo);
    EXPECT_EQ(sweep(*load().world, atPost).sweep.gaps.reached, Missing::cell(green));
}

TEST_F(SyntheticGame, WithoutTheRegionOnlyTheOutdoorsIsLost) {
    records.erase(0x13000000);
    const LoadedWorld loaded = load();
    EXPECT_THAT(loaded.problems, ElementsAre(HasSubstr("0x13000000")));
    EXPECT_EQ(sweep(*loaded.world, atPost).sweep.gaps.reached, Missing::cell(green));
    EXPECT_TRUE(sweep(*loaded.world, atHallWall).collided());
}

TEST_F(SyntheticGame, ASetupWithHooksIsAMissingModel) {
    records[postId] = setupRecord(postId, {}, {{Vec3{0}, 0.5F, 3}}, {}, 1);
    const LoadedWorld loaded = load();
    EXPECT_THAT(loaded.problems,
                ElementsAre(AllOf(HasSubstr("client_portal.dat: record 0x02000001"), HasSubstr("hooks"))));
    EXPECT_EQ(sweep(*loaded.world, atPost).sweep.gaps.reached, (Missing{Missing::Kind::Model, postId}));
}

TEST_F(SyntheticGame, ABspMayBeAsDeepAsTheLimit) {
    records[wallId] = wallGfxObjRecord(wallId, deepestBsp);
    EXPECT_TRUE(sweep(*load().world, fromPivot(green, {12, 4, 11}, {12, 9, 11})).collided());
}

TEST_F(SyntheticGame, ADeeperOneLosesItsModelAndTheSetupsMadeOfIt) {
    records[wallId] = wallGfxObjRecord(wallId, deepestBsp + 1);
    EXPECT_THAT(load().problems,
                ElementsAre(HasSubstr("deeper than the limit"), HasSubstr("its part 0x01000001 is missing")));
}

TEST_F(SyntheticGame, ABadEnvironmentIsReportedOnceForAllItsCells) {
    records[boxEnvironment].resize(100);
    const LoadedWorld loaded = load();
    EXPECT_THAT(loaded.problems, ElementsAre(HasSubstr("record 0x0D000001")));
    EXPECT_THAT(loaded.world->parts().cells, IsEmpty());
}

TEST(LargeDat, OneLandblockOf800000RecordsReadsUnderAThousandthOfTheFile) {
    const std::string cellBytes = retailSizedCellFile();
    const std::string portalBytes = boxPortalFile();
    DatFile cellFile("cell", {cellBytes, nullptr});
    DatFile portalFile("portal", {portalBytes, nullptr});
    EXPECT_EQ(cellFile.bytesRead(), 0U);
    std::vector<std::string> problems;
    const WorldParts parts = DatWorld(cellFile, portalFile, {}, problems).readLandblocks({LandblockId{0x1080}});
    EXPECT_THAT(problems, IsEmpty());
    EXPECT_EQ(parts.cells.size(), 100U);
    EXPECT_EQ(parts.landblocks.size(), 9U);
    EXPECT_LT(cellFile.bytesRead(), cellBytes.size() / 1000);
    EXPECT_EQ(cellFile.list(0, 0xFFFFFFFF).size(), 800'025U);
}

} // namespace
} // namespace flapscope::test
