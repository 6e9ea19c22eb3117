/* Candidates are only guesses. Each is tried out on the whole sample, by the code that would apply
 * it in earnest, and proposed if its effect is good. */
#include "change/propose/noise.h"

#include "base/task.h"
#include "change/propose/candidates.h"
#include "change/propose/effect.h"
#include "change/rules.h"

enum {
    MOST_TRIED = 200, /* for one page */
    MOST_BYTES_CLEANED = 256 * 1024 * 1024
};

typedef struct search {
    wa_proposals *proposals;
    const wa_noise_sample *sample;
    webarc_settings *rules;
    webarc_task *task;
    wa_text_pair cleaned[WA_NOISE_MAX_PAGES]; /* by the rules so far */
    size_t page;                              /* whose candidates are being offered */
    wa_map tried;                             /* each candidate, to `taken` or `refused` */
    size_t bytes_cleaned;
} search;

static char taken, refused;

void wa_noise_sample_free(wa_noise_sample *sample)
{
    for (size_t i = 0; i < WA_NOISE_MAX_PAGES; i++) {
        wa_buf_free(&sample->pages[i].url);
        wa_source_pair_free(&sample->pages[i].fetches);
    }
}

static void search_free(search *s)
{
    for (size_t i = 0; i < WA_NOISE_MAX_PAGES; i++)
        wa_text_pair_free(&s->cleaned[i]);
    wa_map_clear(&s->tried, NULL);
}

static webarc_status clean(wa_text_pair *out, search *s, wa_cleaning *cleaning, size_t page)
{
    const wa_source_pair *fetches = &s->sample->pages[page].fetches;
    s->bytes_cleaned += fetches->old.text.len + fetches->new.text.len;
    WA_TRY(wa_task_tick(s->task));
    return wa_cleaning_apply_to_both(&out->old, &out->new, cleaning, fetches);
}

static webarc_status clean_all(search *s)
{
    WA_CLEANING(cleaning);
    WA_TRY(wa_rules_compile(&cleaning, s->rules));
    for (size_t i = 0; i < s->sample->count; i++)
        WA_TRY(clean(&s->cleaned[i], s, &cleaning, i));
    return wa_failure_raise(&cleaning.runaway);
}

/* It begins with the page that the rule was made for, where most rules already prove useless. */
static webarc_status try_out(wa_rule_effect *effect, search *s, wa_setting setting,
                             const char *rule)
{
    WA_CLEANING(cleaning);
    WA_TRY(wa_rules_compile(&cleaning, s->rules));
    WA_TRY(wa_cleaning_add(&cleaning, setting, rule));
    for (size_t i = 0; i < s->sample->count; i++) {
        size_t page = (s->page + i) % s->sample->count;
        WA_TEXT_PAIR(with);
        WA_TRY(clean(&with, s, &cleaning, page));
        WA_TRY(wa_rule_effect_add(effect, page, &s->cleaned[page], &with));
        effect->removes_too_much |= cleaning.given_up > 0;
        if (effect->pages == 0 || effect->removes_too_much)
            break;
    }
    return WEBARC_OK;
}

static webarc_status adopt(search *s, wa_setting setting, const char *rule,
                           const wa_rule_effect *effect)
{
    webarc_rule_proposal proposal = {
        .setting = wa_setting_table[setting].info.name,
        .value = rule,
        .pages = (int64_t)effect->pages,
        .url = s->sample->pages[effect->first_page].url.data,
        .old_text = effect->example.old.data,
        .new_text = effect->example.new.data,
    };
    WA_TRY(wa_proposals_add(s->proposals, &proposal));
    WA_TRY(wa_settings_append(s->rules, setting, rule));
    return clean_all(s);
}

static bool is_calm(const search *s)
{
    const wa_text_pair *texts = &s->cleaned[s->page];
    return wa_str_equal(wa_buf_str(&texts->old), wa_buf_str(&texts->new));
}

static webarc_status consider(bool *is_taken, void *context, wa_setting setting, const char *rule)
{
    search *s = context;
    const char *verdict = wa_map_get(&s->tried, wa_str_of(rule));
    *is_taken = verdict == &taken;
    if (verdict || is_calm(s) || s->tried.count >= MOST_TRIED ||
        s->bytes_cleaned > MOST_BYTES_CLEANED || strchr(rule, '\x7F'))
        return WEBARC_OK;
    WA_AUTO(wa_rule_effect_free) wa_rule_effect effect = {0};
    WA_TRY(try_out(&effect, s, setting, rule));
    *is_taken = wa_rule_effect_is_good(&effect);
    WA_TRY(wa_map_put(&s->tried, wa_str_of(rule), *is_taken ? &taken : &refused));
    return *is_taken ? adopt(s, setting, rule, &effect) : WEBARC_OK;
}

static bool was_refused(void *verdict, void *context)
{
    (void)context;
    return verdict == &refused;
}

webarc_status wa_noise_propose(wa_proposals *out, const wa_noise_sample *sample,
                               webarc_settings *rules, webarc_task *task)
{
    WA_AUTO(search_free) search s = {out, sample, rules, task};
    WA_TRY(clean_all(&s));
    for (; s.page < sample->count; s.page++) {
        /* What was of no use on one page may be on the next. */
        wa_map_sweep(&s.tried, was_refused, NULL);
        if (!is_calm(&s))
            WA_TRY(wa_candidates_offer(&sample->pages[s.page].fetches, consider, &s));
    }
    return WEBARC_OK;
}
