#ifndef GOLDENDIFF_DIFF_SEQUENCE_SLIDER_H_
#define GOLDENDIFF_DIFF_SEQUENCE_SLIDER_H_

#include "diff/sequence/lines.h"

namespace gd::inline diff {

// A run of added or removed lines can slide where its first line equals the line after it. This
// joins the runs that can meet, and puts each where git does: opposite a change on the other side,
// or else where indentation and blank lines suggest a boundary. The script's cost stays the same.
void SlideEdits(LineDiff& diff);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SEQUENCE_SLIDER_H_
