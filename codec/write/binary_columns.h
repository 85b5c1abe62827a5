#ifndef GOLDENDIFF_CODEC_WRITE_BINARY_COLUMNS_H_
#define GOLDENDIFF_CODEC_WRITE_BINARY_COLUMNS_H_

#include <string>

#include "codec/write/binary_plan.h"
#include "codec/write/shared_strings.h"

namespace gd {

// Appends the part of a PROP chunk that follows the name: the type's id and the values.
void AppendBinaryColumn(const ClassPlan& plan, const PropertyPlan& property,
                        const SharedStrings& shared_strings, std::string& out);

}  // namespace gd

#endif  // GOLDENDIFF_CODEC_WRITE_BINARY_COLUMNS_H_
