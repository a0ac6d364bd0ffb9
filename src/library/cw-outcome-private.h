#pragma once

#include "casewright.h"
#include "store/cw-result.h"

/* Takes over @run. */
CwOutcome *cw_outcome_new (CwRunResult *run);
