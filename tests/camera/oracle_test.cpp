#include "support/files.hpp"
#include "support/oracle.hpp"
#include "support/sweeps.hpp"
#include "world/load_world.hpp"

namespace flapscope::test {
namespace {

struct OracleCase {
    std::string name;
    std::string file;
    std::string world;
    std::string preset;
    double shareWithinAMillimetre;

    friend std::ostream& operator<<(std::ostream& out, const OracleCase& given) { return out << given.name; }
};

std::vector<OracleRow> rowsOf(const OracleCase& given) {
    std::vector<OracleRow> rows = readOracle(sharedPath("data/oracle/" + given.file + ".csv"));
    std::erase_if(rows, [&](const OracleRow& row) {
        return (given.world != "dat" && row.has("needs_dat")) || (given.preset != "rust" && row.has("rust_only"));
    });
    return rows;
}

LoadedWorld worldFor(const OracleCase& given, const std::vector<OracleRow>& rows) {
    std::set<LandblockId> wanted;
    for (const OracleRow& row : rows) wanted.insert(landblockOf(row.input.playerCell));
    return loadWorld({sharedPath("data/" + given.world)}, wanted);
}

class Oracle : public testing::TestWithParam<OracleCase> {};

// The tolerances are those that come with the reference files.
TEST_P(Oracle, IsMatched) {
    SKIP_WITHOUT_SHARED_DATA();
    std::vector<OracleRow> rows = rowsOf(GetParam());
    std::erase_if(rows, [](const OracleRow& row) { return row.has("fragile"); });
    ASSERT_GT(rows.size(), 1000U);
    const LoadedWorld loaded = worldFor(GetParam(), rows);
    EXPECT_THAT(loaded.problems, testing::IsEmpty());

    const Port port = presetNamed(GetParam().preset).port;
    std::vector<std::string> wrong;
    double withinAMillimetre = 0;
    for (const OracleRow& row : rows) {
        const ViewerResult result = updateViewer(*loaded.world, port, row.input);
        const float error = glm::distance(result.eye, row.eye);
        if (error <= 0.001F) ++withinAMillimetre;
        if (result.startCell != row.startCell || nameOf(result.branch) != row.branch ||
            result.collided() != row.collided || result.viewerCell != row.viewerCell || !(error <= clipTolerance)) {
            wrong.push_back(
                fmt::format("row {} ({}): {} m off, in {}", row.id, row.tags, error, hexId(result.viewerCell)));
        }
    }
    EXPECT_LE(wrong.size(), rows.size() / 2000) << joined(wrong, "\n");
    EXPECT_GE(withinAMillimetre / static_cast<double>(rows.size()), GetParam().shareWithinAMillimetre);
    RecordProperty("outsideTolerance", static_cast<int>(wrong.size()));
    RecordProperty("overAMillimetre", static_cast<int>(static_cast<double>(rows.size()) - withinAMillimetre));
}

TEST_P(Oracle, WatchingChangesNoBit) {
    SKIP_WITHOUT_SHARED_DATA();
    const std::vector<OracleRow> rows = rowsOf(GetParam());
    const LoadedWorld loaded = worldFor(GetParam(), rows);
    const Port port = presetNamed(GetParam().preset).port;
    for (const OracleRow& row : rows) {
        SweepTrace trace;
        ASSERT_TRUE(
            isSame(updateViewer(*loaded.world, port, row.input, trace), updateViewer(*loaded.world, port, row.input)))
            << "row " << row.id;
    }
}

TEST_P(Oracle, OnlyRowsThatLeaveTheKnownWorldAreMarkedMissing) {
    SKIP_WITHOUT_SHARED_DATA();
    const std::vector<OracleRow> rows = rowsOf(GetParam());
    const LoadedWorld loaded = worldFor(GetParam(), rows);
    const Port port = presetNamed(GetParam().preset).port;
    const bool needsNothingAbsent = GetParam().file == "cottage-indoor" || GetParam().file == "dungeon";
    for (const OracleRow& row : rows) {
        const Missing reached = updateViewer(*loaded.world, port, row.input).sweep.gaps.reached;
        if (row.has("unloaded_start") || row.has("no_holder")) {
            EXPECT_TRUE(reached) << "row " << row.id << " " << row.tags;
        } else if (needsNothingAbsent) {
            EXPECT_FALSE(reached) << "row " << row.id << " " << row.tags << " " << hexId(reached.id);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Reference, Oracle,
                         testing::Values(OracleCase{"IndoorOnDumps", "cottage-indoor", "holtburg/cells", "rust", 0.995},
                                         OracleCase{"WalkOnDumps", "walk", "holtburg/cells", "rust", 0.999},
                                         OracleCase{"Indoor", "cottage-indoor", "dat", "rust", 0.995},
                                         OracleCase{"Outdoor", "cottage-outdoor", "dat", "rust", 0.995},
                                         OracleCase{"Dungeon", "dungeon", "dat", "rust", 0.995},
                                         OracleCase{"Walk", "walk", "dat", "rust", 0.999},
                                         OracleCase{"CsharpIndoor", "cottage-indoor", "dat", "csharp", 0.995},
                                         OracleCase{"CsharpOutdoor", "cottage-outdoor", "dat", "csharp", 0.995},
                                         OracleCase{"CsharpDungeon", "dungeon", "dat", "csharp", 0.995},
                                         OracleCase{"CsharpWalk", "walk", "dat", "csharp", 0.999}));

} // namespace
} // namespace flapscope::test
