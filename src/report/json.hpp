#pragma once

#include "report/render.hpp"

#include <nlohmann/json.hpp>

namespace flapscope {

using Json = nlohmann::ordered_json;

/// The shortest spelling that reads back as the same float32; null if it is not finite.
Json jsonOf(float value);
Json jsonOf(Vec3 point);
Json jsonOf(std::optional<CellId> cell);
Json jsonOf(std::optional<std::uint64_t> count);
/// cell, player, pivot and sought, with `offset` added.
Json jsonOf(const ViewerInput& input, Vec3 offset);
Json jsonOf(const Summary& summary);
Json jsonOf(const FindingChange& change, const Diff& diff);

std::string jsonText(const Json& json);

} // namespace flapscope
