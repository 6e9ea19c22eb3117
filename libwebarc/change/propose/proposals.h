/* A list of proposed rules, which becomes a cursor. */
#ifndef WA_CHANGE_PROPOSE_PROPOSALS_H
#define WA_CHANGE_PROPOSE_PROPOSALS_H

#include <webarc/rules.h>

#include "base/error.h"

typedef struct wa_proposals wa_proposals;

webarc_status wa_proposals_new(wa_proposals **out);
void wa_proposals_free(wa_proposals *proposals);

WA_DEFINE_AUTO(wa_proposals, wa_proposals_free)

/* Copies it, unless the list has that value already. */
webarc_status wa_proposals_add(wa_proposals *proposals, const webarc_rule_proposal *proposal);

/* The cursor takes over the list, unless this fails. */
webarc_status wa_proposals_give(webarc_cursor **out, wa_proposals *proposals);

#endif
