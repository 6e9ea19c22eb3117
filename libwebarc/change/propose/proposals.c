#include "change/propose/proposals.h"

#include "store/cursor.h"

typedef struct item {
    struct item *next;
    webarc_rule_proposal proposal;
} item;

struct wa_proposals {
    wa_row_maker maker;
    item *first; /* that the cursor has not given yet */
    wa_arena arena;
};

static webarc_status make_row(wa_row_maker *maker, wa_row *row)
{
    wa_proposals *self = WA_CONTAINER(maker, wa_proposals, maker);
    if (!self->first)
        return WEBARC_END;
    row->as.rule_proposal = self->first->proposal;
    self->first = self->first->next;
    return WEBARC_OK;
}

static void release(wa_row_maker *maker)
{
    wa_proposals_free(WA_CONTAINER(maker, wa_proposals, maker));
}

webarc_status wa_proposals_new(wa_proposals **out)
{
    if (!(*out = calloc(1, sizeof **out)))
        return wa_no_memory();
    (*out)->maker = (wa_row_maker){make_row, release};
    return WEBARC_OK;
}

void wa_proposals_free(wa_proposals *proposals)
{
    if (proposals)
        wa_arena_free(&proposals->arena);
    free(proposals);
}

webarc_status wa_proposals_add(wa_proposals *proposals, const webarc_rule_proposal *proposal)
{
    wa_arena *arena = &proposals->arena;
    item **end = &proposals->first;
    for (; *end; end = &(*end)->next)
        if (strcmp((*end)->proposal.value, proposal->value) == 0)
            return WEBARC_OK;
    if (!(*end = wa_arena_alloc(arena, sizeof **end)))
        return wa_no_memory();
    (*end)->proposal = (webarc_rule_proposal){
        .setting = wa_arena_copy(arena, wa_str_of(proposal->setting)),
        .value = wa_arena_copy(arena, wa_str_of(proposal->value)),
        .pages = proposal->pages,
        .url = wa_arena_copy(arena, wa_str_of(proposal->url)),
        .old_text = wa_arena_copy(arena, wa_str_of(proposal->old_text)),
        .new_text = wa_arena_copy(arena, wa_str_of(proposal->new_text)),
    };
    return wa_arena_status(arena);
}

webarc_status wa_proposals_give(webarc_cursor **out, wa_proposals *proposals)
{
    return wa_cursor_of_maker(out, WEBARC_KIND_RULE_PROPOSAL, &proposals->maker);
}
