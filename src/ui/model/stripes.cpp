#include "ui/model/stripes.hpp"

#include "analysis/marks.hpp"
#include "base/text.hpp"
#include "replay/verdict.hpp"

#include <fmt/format.h>

#include <bit>

namespace flapscope::ui {
namespace {

/// Which values of a column are bad news, as one bit for each. The others are fine.
struct Alarms {
    std::string_view column;
    std::uint32_t faults = 0;
    std::uint32_t notable = 0;
    std::uint32_t unknown = 0;
};

template <class Value> constexpr std::uint32_t bitFor(Value value) {
    return 1U << static_cast<unsigned>(value);
}

const Alarms* alarmsOf(std::string_view name) {
    static constexpr std::array<Alarms, 8> table{{
        {"eye_in_root", 0, bitFor(false)},
        {"ok", bitFor(false)},
        {"void", bitFor(true)},
        {"stale_cell", bitFor(true)},
        {"fault", bitFor(true)},
        {"branch", ~bitFor(0)},
        {"verdict", 0, bitFor(Verdict::Diverges), bitFor(Verdict::Unverifiable)},
        {"finding", faultKinds, ~std::uint32_t{faultKinds}},
    }};
    if (name.starts_with("recorded.") || name.starts_with("replayed.")) name.remove_prefix(name.find('.') + 1);
    const auto found = std::ranges::find(table, name, &Alarms::column);
    return found == table.end() ? nullptr : &*found;
}

Stripe alarmStripe(const Alarms& alarms, ColumnType type, const Digest& digest) {
    const bool isFlag = type == ColumnType::Flag;
    const std::uint32_t present = isFlag ? bitFor(digest.low) | bitFor(digest.high) : digest.tally;
    if (present == 0) return {};
    Stripe stripe{.rows = {}, .colour = palette::fine};
    for (const auto& [bits, colour] : {std::pair(alarms.unknown, palette::unknown),
                                       {alarms.notable, palette::notable},
                                       {alarms.faults, palette::fault}}) {
        if ((present & bits) == 0) continue;
        stripe.colour = colour;
        stripe.urgent = true;
        const int worst = std::countr_zero(present & bits);
        if (!isFlag) stripe.value = type == ColumnType::LabelSet ? bitFor(worst) : static_cast<unsigned>(worst);
    }
    return stripe;
}

Stripe bandStripe(ColumnType type, const Digest& digest) {
    constexpr std::array hues{palette::blue, palette::green,  palette::yellow,
                              palette::sky,  palette::purple, palette::orange};
    const bool uniform = digest.low == digest.high;
    const double value = uniform ? digest.low : notSaid;
    if (type == ColumnType::Cell && digest.low == 0) return {{}, palette::fault, 0, 1, value, true};
    if (!uniform) return {{}, palette::grey};
    const Colour hue = hues[static_cast<std::uint32_t>(value) % hues.size()];
    return {{}, mixed(palette::panel, hue, 0.3F), 0, 1, value};
}

Stripe rateStripe(const Digest& digest, Colour colour) {
    constexpr double leastHeight = 0.25; // So that one yes among thousands shows.
    if (digest.tally == 0) return {{}, palette::control};
    const double rate = static_cast<double>(digest.tally) / digest.said;
    return {{}, mixed(palette::panel, colour, 0.7F), 0, leastHeight + (1 - leastHeight) * rate, notSaid, true};
}

bool continues(const Stripe& last, const Stripe& next) {
    return last.rows.end == next.rows.begin && last.colour == next.colour && last.low == next.low &&
           last.high == next.high && (last.value == next.value || (!isSaid(last.value) && !isSaid(next.value)));
}

} // namespace

std::vector<Stripe> stripesOf(const Pyramid& pyramid, const Buckets& buckets, Colour laneColour) {
    const ColumnInfo& column = pyramid.column();
    const Alarms* alarms = alarmsOf(column.name);
    const auto stripeOf = [&](const Digest& digest) -> Stripe {
        if (isNumeric(column.type)) return {{}, laneColour, digest.low, digest.high};
        if (alarms != nullptr) return alarmStripe(*alarms, column.type, digest);
        return column.type == ColumnType::Flag ? rateStripe(digest, laneColour) : bandStripe(column.type, digest);
    };

    std::vector<Stripe> stripes;
    std::size_t begin = buckets.first;
    for (const Digest& digest : pyramid.digests(buckets)) {
        const RowRange rows{begin, std::min(begin + buckets.size, pyramid.rows())};
        begin += buckets.size;
        Stripe stripe = digest.said > 0 ? stripeOf(digest) : Stripe{};
        if (stripe.colour == 0) continue;
        stripe.rows = rows;
        if (digest.said < rows.size() && !stripe.urgent) stripe.colour = withAlpha(stripe.colour, 0.55F);
        if (!stripes.empty() && continues(stripes.back(), stripe)) {
            stripes.back().rows.end = rows.end;
        } else {
            stripes.push_back(stripe);
        }
    }
    return stripes;
}

std::string digestText(const ColumnInfo& column, const Digest& digest) {
    if (digest.said == 0) return column.name.starts_with("replayed.") ? "not replayed" : "not logged";
    const bool uniform = digest.low == digest.high;
    if (column.type == ColumnType::Flag) {
        if (uniform) return digest.tally > 0 ? "yes" : "no";
        return fmt::format("yes in {} of {} ({})", grouped(digest.tally), grouped(digest.said),
                           percent(digest.tally, digest.said));
    }
    if (column.type == ColumnType::Choice || column.type == ColumnType::LabelSet) {
        std::vector<std::string> labels;
        for (std::size_t bit = 0; bit < column.labels.size(); ++bit) {
            if ((digest.tally & bitFor(bit)) != 0) labels.push_back(column.labels[bit]);
        }
        return labels.empty() ? "none" : joined(labels, ", ");
    }
    const auto text = [&](double value) {
        return column.unit == "m" ? fmt::format("{:.3f}", value) : column.text(value);
    };
    const std::string unit = column.unit.empty() ? "" : " " + column.unit;
    if (uniform) return text(digest.low) + unit;
    return fmt::format(fmt::runtime(isNumeric(column.type) ? "{} to {}{}" : "several, such as {} and {}{}"),
                       text(digest.low), text(digest.high), unit);
}

} // namespace flapscope::ui
