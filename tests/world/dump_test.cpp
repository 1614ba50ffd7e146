#include "support/dat_writer.hpp"
#include "support/files.hpp"
#include "support/sweeps.hpp"
#include "system/files.hpp"
#include "world/json_input.hpp"
#include "world/load_world.hpp"

namespace flapscope::test {
namespace {

using testing::AllOf, testing::ElementsAre, testing::HasSubstr, testing::IsEmpty;

std::string demoText(std::string_view name) {
    return readWholeFile(sourcePath("captures/cottage") / name, largestJsonFile);
}

std::string edited(std::string text, std::string_view from, std::string_view to) {
    const std::size_t at = text.find(from);
    EXPECT_NE(at, std::string::npos) << from;
    return text.replace(at, from.size(), to);
}

/// The demo's cell dumps, without its scene and shell.
class Dumps : public testing::Test {
protected:
    void SetUp() override {
        for (std::uint32_t low = 0x100; low <= 0x105; ++low) write(cellIn(demo::landblock, low));
    }
    static std::string textOf(CellId id) { return demoText(hexId(id) + ".json"); }
    void write(CellId id, const std::string& text = {}) {
        folder.write(hexId(id) + ".json", text.empty() ? textOf(id) : text);
    }
    void writeMoved(CellId id, int east, int north) {
        write(id,
              edited(textOf(id), R"("M41":108,"M42":12)", fmt::format(R"("M41":{},"M42":{})", 108 + east, 12 + north)));
    }
    LoadedWorld load() { return loadWorld({folder.path()}, {}); }
    std::string refusal() {
        return refusalOf([&] { load(); });
    }
    std::string refusalOfDoorWith(std::string_view from, std::string_view to) {
        write(demo::frontDoor, edited(textOf(demo::frontDoor), from, to));
        return refusal();
    }
    std::string refusalOfScene(std::string_view members) {
        folder.write("scene.json", fmt::format("{{{}}}", members));
        return refusal();
    }

    TempFolder folder;
};

TEST_F(Dumps, ExitsImplyABuildingOnStandInGround) {
    const LoadedWorld loaded = load();
    const WorldParts& parts = loaded.world->parts();
    EXPECT_THAT(loaded.sources, ElementsAre(HasSubstr("6 cell dumps")));
    EXPECT_TRUE(parts.cells.at(demo::cellar).seenOutside);
    ASSERT_EQ(parts.buildings.size(), 1U);
    EXPECT_FALSE(parts.buildings[0].shell);
    EXPECT_THAT(parts.buildings[0].entrances, ElementsAre(demo::frontDoor));

    const ViewerResult out = sweep(*loaded.world, fromPivot(demo::mainRoom, {105.5, 8.5, 21.5}, {105.5, 6, 22}));
    EXPECT_EQ(out.viewerCell, demo::yard);
    EXPECT_EQ(out.sweep.gaps.reached, Missing::cell(demo::yard));
}

TEST_F(Dumps, CellsWithoutAnExitGetNoOutdoors) {
    std::filesystem::remove(folder.path() / "0x8C7A0100.json");
    const LoadedWorld loaded = load();
    EXPECT_FALSE(loaded.world->parts().cells.at(demo::mainRoom).seenOutside);
    EXPECT_THAT(loaded.world->parts().landblocks, IsEmpty());
}

TEST_F(Dumps, TheVolumeIsTheDistinctPlanesOrElseTheDrawnWalls) {
    const LoadedWorld loaded = load();
    const Cell& room = *loaded.world->find(demo::mainRoom);
    EXPECT_EQ(room.indoor->shape->volume.size(), 7U); // Four walls, the floor and two slopes.
    EXPECT_EQ(room.indoor->shape->openings.size(), 3U);
    EXPECT_TRUE(room.holds({105.5, 10, 25.4}));
    EXPECT_FALSE(room.holds({102.5, 10, 25.4}));
    EXPECT_TRUE(loaded.world->find(demo::sideRoom)->holds({114.2, 13.8, 22.7}));
    EXPECT_FALSE(loaded.world->find(demo::sideRoom)->holds({114.4, 13.8, 22.7}));
}

TEST_F(Dumps, StreamingOffsetsAreTakenOutEvenWhenRunsDiffer) {
    writeMoved(demo::frontDoor, -192, 192);
    writeMoved(demo::mainRoom, 384, 0);
    writeMoved(demo::cellar, 0, -1920);
    std::filesystem::remove(folder.path() / "0x8C7A0104.json"); // No portal now leads to the cellar.
    const LoadedWorld loaded = load();
    for (const auto& [id, cell] : loaded.world->parts().cells)
        EXPECT_TRUE(isNear(cell.pose.origin, {108, 12, 20})) << hexId(id);
}

TEST_F(Dumps, OverADatTheyReplaceGeometryAndKeepObjectsAndFlag) {
    DatWriter cellFile(DatKind::Cell);
    cellFile.add(raw(demo::cellar), envCellRecord(demo::cellar, {{105, 12, 17}}, {}, {{0x02000009, {{105, 12, 17}}}}));
    cellFile.add(0x8C7AFFFF, landBlockRecord(demo::landblock, 40, false));
    TempFolder game;
    game.write("client_cell_1.dat", cellFile.finish());
    game.write("client_portal.dat", boxPortalFile());
    writeMoved(demo::cellar, 192, 0);
    writeMoved(demo::hatch, 0, 192);

    const LoadedWorld loaded = loadWorld({folder.path(), game.path()}, {});
    const Cell& cellar = *loaded.world->find(demo::cellar);
    EXPECT_TRUE(cellar.holds({108.5, 15, 18}));
    EXPECT_FALSE(cellar.indoor->seenOutside);
    EXPECT_EQ(cellar.objects.size(), 1U);
    EXPECT_TRUE(loaded.world->find(demo::hatch)->holds({103, 14, 19.8}));
    EXPECT_FALSE(loaded.world->parts().landblocks.at(demo::landblock).standIn);
}

TEST_F(Dumps, ALaterPathWins) {
    TempFolder other;
    const auto raised = other.write("any name", edited(textOf(demo::cellar), R"("M43":20)", R"("M43":21)"));
    EXPECT_EQ(loadWorld({folder.path(), raised}, {}).world->parts().cells.at(demo::cellar).pose.origin.z, 21);
    EXPECT_EQ(loadWorld({raised, folder.path()}, {}).world->parts().cells.at(demo::cellar).pose.origin.z, 20);
}

TEST_F(Dumps, AreToldByContentAmongOtherFilesInAnyEncoding) {
    std::string utf16 = "\xFF\xFE";
    for (const char c : textOf(demo::hatch)) utf16 += c == '\n' ? std::string("\r\0\n\0", 4) : std::string{c, '\0'};
    TempFolder mixed;
    mixed.write("a/b/hatch.JSON", utf16);
    mixed.write("a/cellar.json", "\xEF\xBB\xBF" + edited(textOf(demo::cellar), R"("M41":-108)", R"("M41":"NaN")"));
    mixed.write("report.json", R"({"schema": 1, "objects": [1], "CellId": 3})");
    mixed.write("settings.json", "// Not JSON, and not ours.");
    mixed.write("client.log", "{");
    mixed.write("shell.json", demoText("0x0100DE30.gfxobj.json"));
    const LoadedWorld loaded = loadWorld({mixed.path()}, {});
    EXPECT_EQ(loaded.world->parts().cells.size(), 2U);
    EXPECT_THAT(loaded.problems,
                ElementsAre(HasSubstr("settings.json"), HasSubstr("nothing places the dump of GfxObj 0x0100DE30")));
}

TEST_F(Dumps, APathWithoutGeometrySaysWhatWasExpected) {
    TempFolder other;
    for (const auto& path : {other.write("x.json", "[1]"), other.path(), other.path() / "absent"}) {
        EXPECT_THAT(refusalOf([&] { loadWorld({path}, {}); }),
                    AllOf(HasSubstr(utf8(path)), HasSubstr("expected cell dumps")));
    }
}

TEST_F(Dumps, BrokenJsonNamesFileAndLine) {
    folder.write("cut.json", textOf(demo::hatch).substr(0, 60));
    EXPECT_THAT(refusal(), AllOf(HasSubstr("cut.json: it is not valid JSON"), HasSubstr("line 3")));
}

TEST_F(Dumps, NestingAndSizeAreLimited) {
    write(demo::hatch, std::string(1'000'000, '['));
    EXPECT_THAT(refusal(), HasSubstr("nested deeper than the limit"));
    write(demo::hatch, std::string(largestJsonFile + 1, ' '));
    EXPECT_THAT(refusal(), HasSubstr("larger than the limit"));
}

TEST_F(Dumps, ABadValueIsNamedByFileCellAndPlace) {
    EXPECT_THAT(refusalOfDoorWith(R"("Vertices":[{"X":-3.4)", R"("Vertices":[{"X":"NaN")"),
                HasSubstr("0x8C7A0100.json: cell 0x8C7A0100: ResolvedPolygons[0].Vertices[0]: (nan"));
    EXPECT_THAT(refusalOfDoorWith(R"("M11":1)", R"("M11":2)"),
                HasSubstr("WorldTransform: a placement is not a pure rotation"));
    EXPECT_THAT(refusalOfDoorWith(R"("M11":1)", R"("M11":-1)"), HasSubstr("not a pure rotation"));
    EXPECT_THAT(refusalOfDoorWith(R"("D":3.4)", R"("D":3.5)"), HasSubstr("not the plane of the vertices"));
    EXPECT_THAT(refusalOfDoorWith(R"("NumPoints":4)", R"("NumPoints":5)"), HasSubstr("NumPoints: Vertices has 4"));
    EXPECT_THAT(refusalOfDoorWith(R"("Portals")", R"("Doors")"), HasSubstr("expected an object with 'Portals'"));
    EXPECT_THAT(refusalOfDoorWith("65535", "-1"), HasSubstr("Portals[0].OtherCellId: expected a whole number"));
    EXPECT_THAT(refusalOfDoorWith(std::to_string(raw(demo::frontDoor)), "5"),
                HasSubstr("not the id of an indoor cell"));
}

TEST_F(Dumps, ACellThatIsNotConvexIsRefused) {
    const std::string shelf = R"("ResolvedPolygons":[{"Id":77,"Plane":{"Normal":{"X":0,"Y":0,"Z":1},"D":-1},"Vertices":
        [{"X":-3,"Y":-5,"Z":1},{"X":-2,"Y":-5,"Z":1},{"X":-2,"Y":-4.8,"Z":1}]},)";
    EXPECT_THAT(refusalOfDoorWith(R"("ResolvedPolygons":[)", shelf),
                HasSubstr("cell 0x8C7A0100: it is not convex: a vertex lies 1.000 m behind collision polygon 77"));
}

TEST_F(Dumps, ACellThatNothingClosesIsWarnedOf) {
    write(demo::sideRoom, edited(textOf(demo::sideRoom), R"("PortalPolygons":)", R"("PortalPolygons":[],"Unused":)"));
    EXPECT_THAT(load().problems, ElementsAre(HasSubstr("cell 0x8C7A0103 is closed neither")));
}

TEST_F(Dumps, ASceneGivesSlopesWaterAndObjects) {
    std::vector<std::string> heights;
    heights.reserve(81);
    for (int i = 0; i < 81; ++i) heights.push_back(std::to_string(i / 9 * 12)); // Rises 1 m in 2 to the east.
    folder.write("shell.json", demoText("0x0100DE30.gfxobj.json"));
    folder.write("mine.json", R"({"scene": 1, "ground": [{"landblock": "0101", "water": true, "heights": [)" +
                                  joined(heights, ",") + R"(]}], "objects": [
        {"landblock": "0x0101", "model": "0x0100DE30", "origin": [50, 50, 0], "turn": 90, "scale": 2, "state": "0x14"},
        {"cell": "0x8C7A0101", "cylinder": {"radius": 1, "height": 2}, "origin": [105, 10, 20], "creature": true}]})");
    const LoadedWorld loaded = load();
    EXPECT_THAT(loaded.problems, IsEmpty());
    const Terrain& terrain = loaded.world->parts().landblocks.at(LandblockId{0x0101}).terrain;
    EXPECT_NEAR(terrain.heightUnder({30, 100, 0}), 15, 1e-3);
    EXPECT_GT(terrain.waterDepthUnder({30, 100, 0}), 0);
    const Object& model = loaded.world->objects()[0];
    EXPECT_TRUE(isNear(model.bounds.high, {50 + 2 * 5, 50 + 2 * 6.4, 2 * 5.63})); // Its south side now faces east.
    EXPECT_EQ(model.state, 0x14U);
    EXPECT_TRUE(loaded.world->objects()[1].creature);
}

TEST_F(Dumps, AMistakeInASceneIsRefused) {
    const std::string house = R"({"landblock": "8C7A", "model": "0x01000001", "origin": [1, 1, 0]})";
    EXPECT_THAT(refusalOfScene(R"("grond": [])"), HasSubstr("scene.json: there is no key 'grond'"));
    EXPECT_THAT(refusalOfScene(R"("scene": 2)"), HasSubstr("version 1 only"));
    EXPECT_THAT(refusalOfScene(R"("ground": [], "ground": [])"), HasSubstr("'ground' appears twice"));
    EXPECT_THAT(refusalOfScene(R"("ground": [{"landblock": "8C7A", "z": 1}])"),
                HasSubstr("ground[0]: there is no key 'z'"));
    EXPECT_THAT(refusalOfScene(R"("ground": [{"landblock": "8C7A", "heights": [1]}])"),
                HasSubstr("expected 81 numbers"));
    EXPECT_THAT(refusalOfScene(R"("ground": [{"landblock": "FFFF", "height": 1}])"), HasSubstr("off the map"));
    EXPECT_THAT(refusalOfScene(R"("objects": [{"landblock": "8C7A", "origin": [0, 0, 0]}])"), HasSubstr("give one of"));
    EXPECT_THAT(refusalOfScene(R"("objects": [{"landblock": "8C7A", "origin": [0, 0, 0], "sphere": {"radius": -1}}])"),
                HasSubstr("objects[0]: a sphere has a radius of -1"));
    EXPECT_THAT(refusalOfScene(R"("buildings": [)" + house + "," + house + "]"), HasSubstr("has a building already"));
    EXPECT_THAT(refusalOfScene(R"("buildings": [)" + edited(house, "[1,", "[200,") + "]"),
                HasSubstr("must lie in its landblock"));
    EXPECT_THAT(refusalOfScene(R"("names": {"cellar": "0x8C7A0105"})"), HasSubstr("expected a cell id as the key"));
}

} // namespace
} // namespace flapscope::test
