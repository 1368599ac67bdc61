#pragma once

#include <string_view>

namespace matc::tool {

inline constexpr std::string_view kPageStyle = R"css(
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

.empty { display: grid; place-items: center; aspect-ratio: 1; margin: 0; padding: 20px; text-align: center;
  color: var(--faint); background: repeating-linear-gradient(135deg, #fff1 0 1px, transparent 1px 12px); }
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
)css";

inline constexpr std::string_view kGalleryStyle = R"css(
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
.unset { margin: 6px 0; color: var(--warning); font-size: 13px; }

dl { margin: 4px 0 0; }
dt { margin-top: 4px; font: 12px ui-monospace, Menlo, Consolas, monospace; }
dd { margin: 0 0 0 12px; color: var(--faint); }
)css";

inline constexpr std::string_view kChangeStyle = R"css(
header, main { max-width: 1280px; }
header { position: sticky; top: 0; z-index: 2; padding-block: 16px; background: var(--paper); }
main { padding-bottom: 48px; }
h3 { margin: 14px 0 2px; color: var(--faint); font-size: 11px; font-weight: 600; letter-spacing: .06em; text-transform: uppercase; }
section > h2 { margin: 22px 0 8px; font-size: 17px; }
a { color: var(--note); }
[id] { scroll-margin-top: 90px; }
article, .edit { margin: 0 0 12px; background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
article:target, .edit:has(:target) { border-color: var(--note); }
article { display: flex; flex-wrap: wrap; overflow: hidden; }
article.error { border-color: #6e3b3a; }
.edit { margin-bottom: 6px; padding: 8px 12px; font-size: 13px; }
.edit summary b { color: var(--ink); }
@media (max-width: 700px) { header { position: static; } }
.pictures { flex: 0 1 384px; min-width: 0; }
.about { flex: 1 1 380px; min-width: 0; padding: 12px 16px 16px; }
.about p { margin: 4px 0 0; }
.about .file { margin: 1px 0 0; }
.gone summary { text-decoration: line-through; }

figure { margin: 0; }
figcaption { padding: 5px 12px 7px; color: var(--faint); font-size: 12px; }
figure img { display: block; width: 100%; }
.pair { position: relative; display: grid; --at: 50%; isolation: isolate; user-select: none; }
.pair > * { grid-area: 1 / 1; min-width: 0; }
.side { position: relative; background: var(--card); }
.side .empty { height: 100%; width: 100%; }
.side::after { position: absolute; top: 8px; padding: 1px 9px; border-radius: 6px; background: #141519c0; font-size: 12px; }
.before::after { content: "Before"; left: 8px; }
.after::after { content: "After"; right: 8px; }
.wipe .after { clip-path: inset(0 0 0 var(--at)); }
.wipe input { position: absolute; inset: 0; z-index: 1; appearance: none; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: ew-resize; touch-action: pan-y; }
.wipe input::-webkit-slider-thumb { appearance: none; width: 1px; height: 40px; }
.wipe input::-moz-range-thumb { width: 1px; height: 100%; border: 0; }
.wipe { overflow: hidden; }
.wipe::before, .wipe::after { content: ""; position: absolute; z-index: 1; left: var(--at); background: #fff;
  box-shadow: 0 0 4px #000a; pointer-events: none; }
.wipe::before { top: 0; bottom: 0; width: 2px; translate: -50%; }
.wipe::after { content: "\2194"; top: 50%; width: 28px; border-radius: 50%; translate: -50% -50%; color: #141519;
  font-size: 16px; line-height: 28px; text-align: center; }
.wipe:has(:focus-visible)::after { outline: 3px solid var(--note); }
body:not(:has(#wipe:checked)) .wipe input, body:not(:has(#wipe:checked)) .wipe::before,
body:not(:has(#wipe:checked)) .wipe::after, body:has(#difference:checked) .wipe .side::after { display: none; }
body:not(:has(#wipe:checked)) .wipe .after { clip-path: none; }
body:has(#beside:checked) .pictures { flex-basis: 700px; }
body:has(#beside:checked) .pair, .pair.apart { grid-template-columns: 1fr 1fr; gap: 2px; }
body:has(#beside:checked) .after, .apart .after { grid-column: 2; }
body:has(#difference:checked) .wipe { filter: brightness(8); }
body:has(#difference:checked) .wipe .after { mix-blend-mode: difference; }
.texels { max-width: 260px; margin-top: 6px; }
.texels img { width: 100%; max-height: 128px; object-fit: contain; image-rendering: pixelated; display: block;
  background: repeating-conic-gradient(#fff2 0 25%, transparent 0 50%) 0 0 / 16px 16px; }

table { border-collapse: collapse; font: 12px/1.5 ui-monospace, Menlo, Consolas, monospace; }
th, td { padding: 1px 14px 1px 0; text-align: left; vertical-align: top; font-weight: 400; }
th, td i { overflow-wrap: normal; }
th small { display: block; color: var(--faint); }
del, ins { text-decoration: none; }
del { color: var(--error); }
ins { color: #8fe0a0; }
.swatch { display: inline-block; width: 11px; height: 11px; margin-right: 6px; border: 1px solid #fff5; border-radius: 3px; vertical-align: -1px; }
.diff { width: 100%; margin-top: 6px; border-radius: 6px; background: var(--paper); font-size: 11.5px; overflow: hidden; }
.diff td { padding: 0 6px; white-space: pre-wrap; tab-size: 4; }
.diff td:not(:last-child) { width: 1px; white-space: nowrap; text-align: right; color: var(--faint); user-select: none; }
.diff .old { background: #ff8a8022; }
.diff .new { background: #8fe0a01c; }
.diff .gap { color: var(--faint); }
)css";

}  // namespace matc::tool
