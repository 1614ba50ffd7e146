#pragma once

#include <string_view>

namespace flapscope {

/// Follows the reader's light or dark setting. The accents are Okabe and Ito's colour-blind-safe set.
constexpr std::string_view htmlStyle = R"css(
:root { color-scheme: light dark; --page: #fff; --panel: #f2f4f7; --ink: #1b2129; --dim: #5a6572; --line: #d3d9e0;
  --good: #009e73; --bad: #d55e00; --warn: #e69f00; --value: #0072b2; --other: #cc79a7; --calm: #b4c4d3; --fill: #56b4e955; }
@media (prefers-color-scheme: dark) {
  :root { --page: #15181d; --panel: #1f242c; --ink: #e2e7ee; --dim: #97a3b2; --line: #363e4a; --value: #56b4e9;
    --calm: #41526a; --fill: #56b4e940; }
}
body { background: var(--page); color: var(--ink); font: 15px/1.45 system-ui, sans-serif; margin: 0 auto;
  max-width: 1120px; padding: 20px 24px 48px; }
h1 { color: var(--dim); font-size: 17px; font-weight: 500; overflow-wrap: anywhere; }
h2 { font-size: 17px; margin: 30px 0 8px; }
.answer { background: var(--panel); border-left: 5px solid var(--warn); border-radius: 4px; padding: 8px 16px; }
.answer.good { border-color: var(--good); } .answer.bad { border-color: var(--bad); }
.answer p { margin: 5px 0; } .answer strong { font-size: 19px; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-size: 13.5px; font-variant-numeric: tabular-nums; width: 100%; }
th { color: var(--dim); font-weight: 500; }
th, td { border-bottom: 1px solid var(--line); padding: 4px 9px; vertical-align: top; }
td { white-space: nowrap; } td.l:last-child { white-space: normal; }
.l { text-align: left; } .r { text-align: right; }
.bar { background: linear-gradient(to right, var(--fill) var(--share), transparent 0) content-box; }
.remark, .legend { color: var(--dim); font-size: 13.5px; margin: 6px 0; }
.legend i { border-radius: 2px; display: inline-block; height: 10px; margin: 0 5px 0 14px; width: 10px; }
.legend i:first-child { margin-left: 0; }
svg { background: var(--panel); border-radius: 4px; display: block; margin-bottom: 6px; width: 100%; }
svg text { fill: var(--dim); font-size: 12px; }
.room { fill: var(--calm); fill-opacity: .35; stroke: var(--dim); stroke-width: 1; }
.boom { stroke: var(--bad); stroke-dasharray: 5 3; stroke-width: 2; }
.walk { fill: none; stroke: var(--value); stroke-linejoin: round; stroke-width: 1.5; }
)css";

} // namespace flapscope
