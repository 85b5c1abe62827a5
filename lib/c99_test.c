/* The header is C99, and a C program can use it. */

#include <goldendiff.h>
#include <stdio.h>

static int Count(void* user, const char* data, size_t size) {
  (void)data;
  *(size_t*)user += size;
  return 0;
}

int main(void) {
  gd_document* empty = NULL;
  gd_document* folder = NULL;
  gd_diff* diff = NULL;
  gd_error* error = NULL;
  size_t report_size = 0;
  int passed = 0;
  if (gd_document_decode(NULL, 0, NULL, 0, NULL, &empty, &error) == GD_OK &&
      gd_document_decode(GD_STR("#goldendiff 1\n\nFolder Props\n"), GD_STR("new"), NULL, &folder,
                         &error) == GD_OK &&
      gd_diff_documents(empty, folder, NULL, &diff, &error) == GD_OK &&
      gd_diff_report(diff, NULL, Count, &report_size, &error) == GD_OK) {
    passed = gd_diff_change_count(diff) == 1 && gd_change_operation(diff, 0) == GD_OPERATION_ADD &&
             report_size > 0 && strcmp(gd_version(), GD_VERSION) == 0;
  }
  fputs(gd_error_message(error, NULL), stderr);
  gd_error_free(error);
  gd_document_free(empty);
  gd_document_free(folder);
  gd_diff_free(diff);
  return passed ? 0 : 1;
}
