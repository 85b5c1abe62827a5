#ifndef GOLDENDIFF_CODEC_BINARY_COLUMN_WRITER_H_
#define GOLDENDIFF_CODEC_BINARY_COLUMN_WRITER_H_

#include <string>

#include "codec/binary/write_plan.h"
#include "codec/model/shared_strings.h"

namespace gd::inline codec {

// Appends the part of a PROP chunk that follows the name: the type's id and the values.
void AppendBinaryColumn(const ClassPlan& plan, const PropertyPlan& property,
                        const SharedStrings& shared_strings, std::string& out);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BINARY_COLUMN_WRITER_H_
