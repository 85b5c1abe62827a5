#ifndef GOLDENDIFF_GOLDEN_VIEW_AUTO_JOINTS_H_
#define GOLDENDIFF_GOLDEN_VIEW_AUTO_JOINTS_H_

#include <cstdint>
#include <string_view>

#include "codec/model/document.h"
#include "golden/view/view.h"

// Studio marks the models that it saves with the metadata `ExplicitAutoJoints`. When it loads one
// without the mark, it joins the parts whose surfaces touch, such as studs under an inlet. So a
// tool that drops the mark can change a model without changing any instance.
namespace gd::inline golden {

inline constexpr std::string_view kExplicitAutoJoints = "ExplicitAutoJoints";

bool HasExplicitAutoJoints(const Document& document);

enum class JointsDifference : uint8_t {
  kNone,    // The marks agree, a golden cannot say, or the new file has no surfaces that join.
  kHidden,  // It is ignored, or every part is anchored, so that joints would hold nothing.
  kShown,
};
JointsDifference CompareAutoJoints(const View& old_view, const View& new_view);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_AUTO_JOINTS_H_
