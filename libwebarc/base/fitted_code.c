#include "base/fitted_code.h"

enum {
    TEXTS_PER_SAMPLE = 16,
    TEXTS_PER_FITTING = 64,
    SAMPLE_SIZE = 8 * 1024,
    PART_FORGOTTEN = 8 /* at each fitting */
};

/* From the middle, since the pages of a site all start alike. */
static void count_sample(wa_fitted_code *fitted, wa_str text)
{
    size_t size = WA_MIN(text.len, (size_t)SAMPLE_SIZE);
    const char *sample = text.data + (text.len - size) / 2;
    isal_update_histogram((uint8_t *)sample, (int)size, &fitted->counts);
}

static void forget_some(uint64_t *counts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        counts[i] -= counts[i] / PART_FORGOTTEN;
}

static void fit(wa_fitted_code *fitted)
{
    struct isal_huff_histogram *counts = &fitted->counts;
    fitted->is_ready = isal_create_hufftables(&fitted->code, counts) == 0;
    forget_some(counts->lit_len_histogram, WA_COUNT(counts->lit_len_histogram));
    forget_some(counts->dist_histogram, WA_COUNT(counts->dist_histogram));
}

struct isal_hufftables *wa_fitted_code_for(wa_fitted_code *fitted, wa_str text)
{
    if (++fitted->texts % TEXTS_PER_SAMPLE == 0)
        count_sample(fitted, text);
    if (fitted->texts % TEXTS_PER_FITTING == 0)
        fit(fitted);
    return fitted->is_ready ? &fitted->code : NULL;
}
