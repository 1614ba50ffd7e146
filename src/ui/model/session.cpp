#include "ui/model/session.hpp"

#include "analysis/expression.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

namespace flapscope::ui {
namespace {

bool namesWorld(const std::filesystem::path& path) {
    std::error_code ignored;
    const std::string extension = lowerCase(utf8(path.extension()));
    return is_directory(path, ignored) || extension == ".json" || extension == ".dat";
}

} // namespace

Session::Session(const std::function<void()>& wake)
    : loader_(wake,
              [this](const std::string& text) {
                  showError(text);
                  cancelLoading();
              }),
      counter_(wake, [this](const std::string& text) { showError(text); }),
      exporter_(wake, [this](const std::string& text) { showError(text); }) {}

void Session::showError(const std::string& text) {
    message = {excerpt(text, 1000), true};
}

void Session::open(Recipe recipe, std::optional<std::uint64_t> frame) {
    recipe.revision = recipe_.revision + 1;
    opening_ = true;
    startFrame_ = frame;
    revise(std::move(recipe));
}

void Session::revise(Recipe recipe) {
    if (recipe.revision > recipe_.revision) loadedSizes_.clear();
    recipe.revision = std::max(recipe.revision, recipe_.revision);
    recipe_ = std::move(recipe);
    message.reset();
    startLoading();
}

void Session::reload() {
    ++recipe_.revision;
    loadedSizes_.clear();
    startLoading();
}

void Session::startLoading() {
    if (recipe_.captures.empty()) return;
    if (loadedSizes_.empty()) loadedSizes_ = fileSizes();
    const auto previous = navigator_ ? navigator_->sharedDocument() : nullptr;
    loader_.start([this, recipe = recipe_, previous](const Progress& progress) -> Worker::Finish {
        return [this, document = loadDocument(recipe, previous.get(), progress)] { accept(document); };
    });
}

void Session::cancelLoading() {
    loader_.cancel();
    if (!navigator_) return; // A followed log may only be empty so far, so its recipe is kept.
    const bool sameFiles = recipe_.captures == navigator_->document().recipe.captures;
    recipe_ = navigator_->document().recipe;
    opening_ = false;
    if (!sameFiles) loadedSizes_.clear();
}

void Session::accept(const std::shared_ptr<const Document>& document) {
    const bool otherFiles = opening_ || navigator_->document().recipe.captures != document->recipe.captures;
    if (follow && message && message->isError) message.reset();
    if (std::exchange(opening_, false)) {
        navigator_.emplace(document);
        if (follow) navigator_->visit(document->rows());
        if (startFrame_) startAt(*startFrame_);
    } else {
        navigator_->carryOver(document, follow);
    }
    if (!otherFiles) return;
    bookmarks_.clear();
    for (const auto& capture : document->recipe.captures) bookmarks_.emplace_back(capture);
}

void Session::startAt(std::uint64_t frame) {
    try {
        navigator_->visit(rowOfFrame(navigator_->study(), navigator_->side().filter(), frame));
    } catch (const InputError& error) {
        showError(error.what());
    }
}

void Session::openPaths(const std::vector<std::filesystem::path>& paths) {
    std::vector<std::filesystem::path> worlds;
    std::vector<std::filesystem::path> captures;
    for (const auto& path : paths) (namesWorld(path) ? worlds : captures).push_back(path);
    if (captures.size() > 2) return showError("Open one capture, or two to compare.");

    Recipe recipe = recipe_;
    if (!worlds.empty()) recipe.scene.worlds = worlds;
    if (captures.empty()) {
        revise(recipe);
        if (recipe.captures.empty()) message = {"The world is chosen. Now open a capture."};
        return;
    }
    recipe.captures = captures;
    recipe.versus = {};
    recipe.where.clear();
    open(recipe);
}

void Session::compareWith(const std::filesystem::path& capture) {
    Recipe recipe = recipe_;
    recipe.captures = {recipe.captures.front(), capture};
    recipe.versus = {};
    revise(recipe);
}

Recipe Session::recipeOfSide() const {
    Recipe recipe = navigator_->document().recipe;
    recipe.captures = {navigator_->sideIndex() == 0 ? recipe.captures.front() : recipe.captures.back()};
    recipe.study.port = navigator_->study().options().port;
    recipe.study.settings = navigator_->study().options().settings;
    recipe.versus = {};
    return recipe;
}

void Session::compareWith(const PortPreset& preset) {
    Recipe recipe = recipeOfSide();
    const Port inherited = NamedPort::of(preset.name, recipe.study.settings).port;
    recipe.versus = {std::string(preset.name), settingsBetween(inherited, preset.port)};
    revise(recipe);
}

void Session::stopComparing() {
    revise(recipeOfSide());
}

void Session::toggleTrack(const std::string& title) {
    Recipe recipe = recipe_;
    if (std::erase(recipe.tracks, title) == 0) recipe.tracks.push_back(title);
    revise(recipe);
}

std::string Session::setFilter(const std::string& where) {
    Recipe recipe = recipe_;
    recipe.where = where.find_first_not_of(' ') == std::string::npos ? "" : where;
    try {
        for (const Side& side : navigator_->document().sides) {
            if (!recipe.where.empty()) Expression(where, Vocabulary::of(side.study->columns()));
        }
    } catch (const InputError& error) {
        return error.what();
    }
    revise(recipe);
    return {};
}

void Session::exportTo(Export what, const std::filesystem::path& path) {
    if (exporter_.busy()) return showError("The last export is still being written; try again when it is done.");
    exporter_.start([this, what, path, document = navigator_->sharedDocument(), side = navigator_->sideIndex(),
                     range = navigator_->selectionOrAll()](const Progress& progress) -> Worker::Finish {
        progress("export", 0);
        writeExport(what, *document, side, range, path);
        return [this, path] { message = {"Wrote " + printable(utf8(path))}; };
    });
}

const Bookmarks& Session::bookmarks() const {
    return navigator_->sideIndex() == 0 ? bookmarks_.front() : bookmarks_.back();
}

void Session::changeBookmarks(const std::function<void(Bookmarks&)>& change) {
    try {
        change(navigator_->sideIndex() == 0 ? bookmarks_.front() : bookmarks_.back());
    } catch (const InputError& error) {
        showError(error.what());
    }
}

void Session::setBookmark(std::string_view name) {
    changeBookmarks([&](Bookmarks& marks) { marks.set(navigator_->study().scene(), navigator_->cursor(), name); });
}

void Session::removeBookmark(std::size_t index) {
    changeBookmarks([&](Bookmarks& marks) { marks.remove(index); });
}

std::vector<std::uintmax_t> Session::fileSizes() const {
    std::vector<std::uintmax_t> sizes;
    std::error_code ignored; // A file that is absent has one size for as long as it is.
    for (const auto& capture : recipe_.captures) sizes.push_back(file_size(capture, ignored));
    return sizes;
}

Session::Counted Session::wantedCount() const {
    return {navigator_->side().study, navigator_->side().figures, navigator_->selection()};
}

void Session::countSelection() {
    if (counted_ == wantedCount()) return;
    rangeFigures_ = nullptr;
    counted_ = wantedCount();
    if (!counted_.range) return counter_.cancel();
    counter_.start([this, wanted = counted_](const Progress&) -> Worker::Finish {
        const Selection selection = wanted.whole->summary.selection.within(wanted.range->begin, wanted.range->end);
        return
            [this, result = std::make_shared<Figures>(summarize(*wanted.study, selection))] { rangeFigures_ = result; };
    });
}

void Session::update(double seconds) {
    for (Worker* worker : {&loader_, &counter_, &exporter_}) worker->poll();
    sinceLook_ += seconds;
    if (follow && sinceLook_ >= followInterval && !loader_.busy()) {
        sinceLook_ = 0;
        if (filesHaveChanged()) reload();
    }
    if (!navigator_) return;
    navigator_->play(std::min(seconds, 0.25)); // A stall does not skip a stretch of the capture.
    countSelection();
}

std::shared_ptr<const Figures> Session::figures() const {
    if (!navigator_->selection()) return navigator_->side().figures;
    return counted_ == wantedCount() ? rangeFigures_ : nullptr;
}

std::vector<std::string> Session::warnings() const {
    std::vector<std::string> all;
    if (!navigator_) return all;
    for (const Side& side : navigator_->document().sides) {

        for (std::string& warning : warningsOf(side.study->scene())) {
            if (follow && warning.ends_with(lastLineCutOff)) continue;
            if (std::ranges::find(all, warning) == all.end()) all.push_back(std::move(warning));
        }
    }
    for (const Bookmarks& marks : bookmarks_) {
        if (!marks.problem().empty()) all.push_back(marks.problem());
    }
    return all;
}

std::optional<Worker::Status> Session::progress() const {
    if (loader_.busy()) return loader_.status();
    return exporter_.busy() ? std::optional(exporter_.status()) : std::nullopt;
}

std::string Session::title() const {
    if (!navigator_) return "flapscope";
    const Study& study = navigator_->study();
    std::string text = fmt::format("{} - frame {} - port {}", navigator_->document().name(),
                                   study.frameNumber(navigator_->cursor()), study.port().label());
    if (const auto& range = navigator_->selection())
        text += fmt::format(" - {} selected", frameRange(study, range->begin, range->end - 1));
    if (const std::string& where = navigator_->document().recipe.where; !where.empty())
        text += " - where " + excerpt(where);
    return text + (navigator_->playback.loop ? " - looping" : "") + " - flapscope";
}

} // namespace flapscope::ui
