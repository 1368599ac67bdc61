#pragma once

// Before Highway's headers: the instruction sets that kernels are compiled for.

// These loops need four lanes. Highway falls back to one under older GCCs, for fear of a bug in
// integer multiplication that is not used here.
#define HWY_BROKEN_EMU128 0
// Wider registers gain nothing over AVX2 here, and slow some processors down.
#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_AVX3_DL | HWY_SSE4)
