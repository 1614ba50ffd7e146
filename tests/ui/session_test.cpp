#include "fixtures.hpp"
#include "system/files.hpp"
#include "ui/model/settings.hpp"

namespace flapscope::ui {
namespace {

class OpenSession : public testing::Test {
protected:
    OpenSession() {
        session.open(inCottage({log}));
        settle(session);
    }
    std::string error() { return session.message && session.message->isError ? session.message->text : ""; }

    test::TempFolder folder;
    std::filesystem::path log = folder.write("walk.log", cottageLog());
    Session session{[] {}};
};

TEST_F(OpenSession, StatisticsFollowTheRangeAndTheFilter) {
    EXPECT_EQ(session.figures()->summary.total.faulty, 16);
    session.navigator()->select(RowRange{0, 50});
    EXPECT_EQ(session.figures(), nullptr); // Never those of another range.
    settle(session);
    EXPECT_EQ(session.figures()->summary.total.faulty, 5);
    EXPECT_EQ(session.setFilter("frame >= 123"), "");
    settle(session);
    EXPECT_EQ(session.figures()->summary.total.frames, 27);
    EXPECT_EQ(session.figures()->summary.total.faulty, 2);
    EXPECT_THAT(session.setFilter("fram > 1"), testing::HasSubstr("fram"));
}

TEST_F(OpenSession, AFileThatCannotBeReadLeavesWhatIsOpen) {
    session.openPaths({folder.write("notes.log", "nothing here\n")});
    settle(session);
    EXPECT_THAT(error(), testing::HasSubstr("notes.log"));
    EXPECT_EQ(session.title(), "walk.log - frame 175 - port rust - flapscope");
    EXPECT_EQ(session.recipe().captures.front(), log);
}

TEST_F(OpenSession, DroppingTwoLogsComparesThemInThePresentWorld) {
    session.openPaths({log, folder.write("other.log", cottageLine(0))});
    settle(session);
    EXPECT_EQ(session.navigator()->document().name(), "walk.log vs other.log");
    EXPECT_NE(session.navigator()->study().world(), nullptr);
    session.navigator()->chooseSide(1);
    session.stopComparing();
    settle(session);
    EXPECT_EQ(session.title(), "other.log - frame 0 - port rust - flapscope");
}

TEST_F(OpenSession, FollowingSticksToTheEndOnlyFromTheEnd) {
    session.follow = true;
    std::string text = cottageLog();
    const auto append = [&](const std::string& more) {
        folder.write("walk.log", text += more);
        session.update(Session::followInterval);
        settle(session);
    };
    append(cottageLine(200));
    EXPECT_EQ(session.navigator()->study().size(), 101);
    EXPECT_EQ(session.navigator()->cursor(), 75);
    session.navigator()->seekEnd(Direction::Forward);
    append(cottageLine(201) + cottageLine(202).substr(0, 50));
    EXPECT_EQ(session.navigator()->cursor(), 101);
    EXPECT_THAT(session.warnings(), testing::IsEmpty());
    session.follow = false;
    EXPECT_THAT(session.warnings(), testing::SizeIs(1));
}

TEST_F(OpenSession, BookmarksKeepTheirFrameWhenTheLogIsTrimmed) {
    session.setBookmark("here %s ##1");
    folder.write("walk.log", cottageLine(174) + cottageLine(175));
    Session later([] {});
    later.open(inCottage({log}));
    settle(later);
    ASSERT_EQ(later.bookmarks().all().size(), 1);
    EXPECT_EQ(later.bookmarks().all()[0].name, "here %s ##1");
    EXPECT_EQ(later.bookmarks().all()[0].rowIn(later.navigator()->study().scene()), 1);
    later.removeBookmark(0);
    EXPECT_THAT(Bookmarks(log).all(), testing::IsEmpty());
}

TEST_F(OpenSession, ADamagedBookmarkFileIsReportedAndKept) {
    const auto file = folder.write("walk.log.bookmarks.json", "{\"bookmarks\": [");
    session.open(inCottage({log}));
    settle(session);
    EXPECT_EQ(error(), "");
    EXPECT_THAT(session.warnings(), testing::ElementsAre(testing::HasSubstr("walk.log.bookmarks.json")));
    session.setBookmark("new");
    EXPECT_THAT(error(), testing::HasSubstr("not saved"));
    EXPECT_EQ(readWholeFile(file, 1000), "{\"bookmarks\": [");
}

TEST_F(OpenSession, ExportsTheSelectionButNeverOverAnInput) {
    session.navigator()->select(RowRange{20, 23});
    for (const char* name : {"part.log", "part.csv"}) {
        session.exportTo(Export::Frames, folder.path() / name);
        settle(session);
    }
    EXPECT_EQ(readCapture(folder.path() / "part.log").frames.size(), 3);
    EXPECT_EQ(std::ranges::count(readWholeFile(folder.path() / "part.csv", 10'000), '\n'), 4);
    session.exportTo(Export::Report, folder.path() / "report.txt");
    settle(session);
    EXPECT_THAT(readWholeFile(folder.path() / "report.txt", 10'000), testing::HasSubstr("at fault in 3 of 3 frames"));
    session.exportTo(Export::Report, log);
    settle(session);
    EXPECT_THAT(error(), testing::HasSubstr("an input"));
    EXPECT_EQ(readWholeFile(log, 100'000), cottageLog());
}

TEST(Worker, DeliversOnlyTheLatestTask) {
    std::vector<std::string> heard;
    std::atomic<bool> running{false};
    Worker worker([] {}, [&](const std::string& message) { heard.push_back(message); });
    worker.start([&](const Progress& progress) -> Worker::Finish {
        for (running = true;; std::this_thread::yield()) progress("endless", 0);
    });
    repeatUntil([&] { return running.load(); });
    worker.start([](const Progress&) -> Worker::Finish { refuse("the second"); });
    repeatUntil([&] {
        worker.poll();
        return !worker.busy();
    });
    EXPECT_THAT(heard, testing::ElementsAre("the second"));
}

TEST(Settings, SurviveARestartAndShrugOffDamage) {
    test::TempFolder folder;
    const auto file = folder.path() / "flapscope" / "window.json";
    Settings settings;
    settings.leftPane = 0.3F;
    for (const char* name : {"a.log", "b.log", "a.log"}) settings.remember({{folder.write(name, "")}, {}});
    settings.remember({{"-"}, {}});
    settings.save(file);
    EXPECT_EQ(Settings::load(file), settings);
    ASSERT_EQ(settings.recent.size(), 2);
    EXPECT_EQ(settings.recent[0].captures[0].filename(), "a.log");
    EXPECT_EQ(Settings::load(folder.write("damaged.json", "{\"width\": \"wide\"}")), Settings{});
}

} // namespace
} // namespace flapscope::ui
