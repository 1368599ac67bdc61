#pragma once

#include <string_view>

namespace matc::tool {

inline constexpr std::string_view kGalleryStyle = R"css(
:root { color-scheme: dark; --paper: #141519; --card: #1e2026; --line: #30333c; --ink: #eceef2;
  --faint: #969caa; --error: #ff8a80; --warning: #ffcc66; --note: #8cbeff; }
* { box-sizing: border-box; }
body { margin: 0; padding: 0; background: var(--paper); color: var(--ink); overflow-wrap: anywhere;
  font: 14px/1.45 system-ui, "Segoe UI", sans-serif; }
header, main { max-width: 1680px; margin: auto; padding: 0 28px; }
header { display: flex; flex-wrap: wrap; align-items: baseline; gap: 8px 16px; padding-block: 28px 20px; }
h1 { margin: 0; font-size: 26px; font-weight: 600; }
header p { margin: 0 auto 0 0; color: var(--faint); }
header .notice { flex-basis: 100%; color: var(--warning); font-size: 13px; }
nav { display: flex; flex-wrap: wrap; gap: 6px; }
nav label { padding: 5px 14px; border: 1px solid var(--line); border-radius: 99px; cursor: pointer; }
nav label:has(:checked) { background: var(--ink); color: var(--paper); }
nav label:has(:focus-visible) { outline: 2px solid var(--note); }
nav label:has(:disabled) { opacity: .4; cursor: default; }
nav input { position: absolute; opacity: 0; }
body:has(#errors:checked) article:not(.error), body:has(#warnings:checked) article:not(.warning) { display: none; }

main { display: grid; grid-template-columns: repeat(auto-fill, minmax(236px, 1fr)); gap: 16px;
  grid-auto-flow: dense; padding-bottom: 48px; }
article { background: var(--card); border: 1px solid var(--line); border-radius: 10px; overflow: hidden; }
article.error { border-color: #6e3b3a; }
.pictures { display: grid; grid-template-columns: repeat(auto-fit, minmax(210px, 1fr)); gap: 2px; }
.wide2 { grid-column: span 2; }
.wide3 { grid-column: span 3; }
.wide4 { grid-column: 1 / -1; }
@media (min-width: 1060px) { .wide4 { grid-column: span 4; } }
@media (max-width: 820px) { .wide2, .wide3 { grid-column: 1 / -1; } }
.wide5 { grid-column: 1 / -1; display: flex; flex-direction: column-reverse; }
.wide5 .pictures { grid-template-columns: repeat(auto-fill, minmax(190px, 1fr)); }

figure { position: relative; margin: 0; }
figure img { display: block; width: 100%; cursor: zoom-in; }
figure img:focus { position: fixed; inset: 0; z-index: 1; height: 100%; padding: 12vmin;
  object-fit: contain; background: #0c0d10ee; outline: 0; pointer-events: none; }
figcaption { position: absolute; left: 8px; bottom: 8px; max-width: calc(100% - 16px); padding: 2px 9px;
  border-radius: 6px; background: #141519d0; font-size: 12.5px; }
.empty { display: grid; place-items: center; aspect-ratio: 1; margin: 0; padding: 20px; text-align: center;
  color: var(--faint); background: repeating-linear-gradient(135deg, #fff1 0 1px, transparent 1px 12px); }
.unset { margin: 6px 0; color: var(--warning); font-size: 13px; }
.empty.error { color: var(--error); background-color: #ff8a8012; }

.about { padding: 10px 12px 12px; }
h2 { margin: 0; font-size: 15px; font-weight: 600; }
.badge { margin-left: 8px; padding: 1px 8px; border-radius: 99px; background: #8cbeff22; color: var(--note);
  font-size: 11.5px; font-weight: 500; vertical-align: 1px; white-space: nowrap; }
.file { margin: 1px 0 0; color: var(--faint); font-size: 12px; }
details { margin-top: 7px; font-size: 12.5px; }
summary { cursor: pointer; color: var(--faint); }
details.error > summary b { color: var(--error); }
details.warning > summary b { color: var(--warning); }
details.note > summary b { color: var(--note); }
details[class] > summary { color: #c9cdd6; }
summary b { font-weight: 600; }
details p { margin: 5px 0 0; color: var(--faint); }
pre { margin: 5px 0 0; padding: 8px 10px; white-space: pre-wrap; border-radius: 6px; background: var(--paper);
  font: 11.5px/1.45 ui-monospace, Menlo, Consolas, monospace; }
dl { margin: 4px 0 0; }
dt { margin-top: 4px; font: 12px ui-monospace, Menlo, Consolas, monospace; }
dd { margin: 0 0 0 12px; color: var(--faint); }
)css";

}  // namespace matc::tool
