#include "base/presets.h"

#include <string.h>

#include "base/macros.h"

#define SETTINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* clang-format off */
static const wa_preset presets[] = {
    {"documents", SETTINGS("schedule", "monthly",
                           "depth", "3",
                           "keep", "pdf,doc,docx,odt,rtf,xls,xlsx,ods,ppt,pptx,odp")},
    {"journal", SETTINGS("schedule", "monthly",
                         "depth", "all",
                         "serial", "yes")},
    {"national", SETTINGS("depth", "all",
                          "robots", "ignore",
                          "delay", "0.3..1",
                          "document-formats", "none",
                          "threshold", "100",
                          "judge-by", "bytes",
                          "index", "later")},
};
/* clang-format on */

const wa_preset *wa_preset_named(const char *name)
{
    for (size_t i = 0; name && i < WA_COUNT(presets); i++)
        if (strcmp(presets[i].name, name) == 0)
            return &presets[i];
    return NULL;
}

const char *wa_preset_value(const wa_preset *preset, const char *setting)
{
    for (size_t i = 0; preset && preset->settings[i]; i += 2)
        if (strcmp(preset->settings[i], setting) == 0)
            return preset->settings[i + 1];
    return NULL;
}
