#include "store/kinds/access.h"

#include "store/kinds/tables.h"
#include <webarc/audit.h>
#include <webarc/block.h>
#include <webarc/rights.h>
#include <webarc/user.h>

static const char *const access_names[] = {"closed", "research", "open", NULL};
static const char *const agreement_state_names[] = {"asked", "signed", "refused", NULL};
const char *const wa_extent_names[] = {"url", "prefix", "bytes", NULL};

static void sight_of_user(wa_buf *sql, const wa_actor *actor)
{
    wa_sight_of_owner(sql, actor, "u.name");
}

static void sight_of_grant(wa_buf *sql, const wa_actor *actor)
{
    if (wa_actor_is_staff(actor))
        wa_sight_of_staff(sql, actor);
    else
        wa_sight_of_owner(sql, actor, "g.reader");
}

/* clang-format off */
#define USER(...) WA_COLUMN(USER, webarc_user, __VA_ARGS__)
#define TOKEN(...) WA_COLUMN(TOKEN, webarc_token, __VA_ARGS__)
#define AUDIT_ENTRY(...) WA_COLUMN(AUDIT_ENTRY, webarc_audit_entry, __VA_ARGS__)
#define RIGHTS(...) WA_COLUMN(RIGHTS, webarc_rights, __VA_ARGS__)
#define GRANT(...) WA_COLUMN(GRANT, webarc_grant, __VA_ARGS__)
#define BLOCK(...) WA_COLUMN(BLOCK, webarc_block, __VA_ARGS__)

static const wa_column user_columns[] = {
    USER(NAME, name, TEXT, NULL, "u.name", WA_FORM_PLAIN, "u.name"),
    USER(ROLE, role, ENUM, wa_role_names, "u.role"),
    USER(HAS_PASSWORD, has_password, BOOLEAN, NULL,
         "CASE WHEN u.password IS NULL THEN 0 ELSE 1 END"),
    USER(ADDED, added, TIME, NULL, "u.added"),
    USER(DISABLED, disabled, TIME, NULL, "u.disabled"),
};

static const wa_column token_columns[] = {
    TOKEN(ID, id, TEXT, NULL, "t.public_id"),
    TOKEN(USER, user, TEXT, NULL, "u.name"),
    TOKEN(LABEL, label, TEXT, NULL, "t.label"),
    TOKEN(ADDED, added, TIME, NULL, "t.added"),
    TOKEN(UNTIL, until, TIME, NULL, "t.until"),
    TOKEN(REVOKED, revoked, TIME, NULL, "t.revoked"),
};

static const wa_column audit_entry_columns[] = {
    AUDIT_ENTRY(TIME, time, TIME, NULL, "a.time", WA_FORM_PLAIN, "a.time"),
    AUDIT_ENTRY(WHO, who, TEXT, NULL, "a.who"),
    AUDIT_ENTRY(ACTION, action, TEXT, NULL, "a.action"),
    AUDIT_ENTRY(SUBJECT, subject, TEXT, NULL, "a.subject"),
    AUDIT_ENTRY(DETAIL, detail, TEXT, NULL, "a.detail"),
};

static const wa_column rights_columns[] = {
    RIGHTS(SITE, site, TEXT, NULL, "s.name"),
    RIGHTS(PREFIX, prefix, TEXT, NULL, "r.prefix"),
    RIGHTS(DOCUMENT, document, TEXT, NULL, "d.public_id"),
    RIGHTS(ACCESS, access, ENUM, access_names, "r.access"),
    RIGHTS(EMBARGO, embargo, TIME, NULL, "r.embargo"),
    RIGHTS(ACCEPTED_ONLY, accepted_only, BOOLEAN, NULL, "r.accepted_only"),
    RIGHTS(HOLDER, holder, TEXT, NULL, "r.holder"),
    RIGHTS(AGREEMENT, agreement, TEXT, NULL, "r.agreement"),
    RIGHTS(AGREEMENT_STATE, agreement_state, ENUM, agreement_state_names, "r.agreement_state"),
    RIGHTS(FILE_NAME, file_name, TEXT, NULL, "r.file_name"),
    RIGHTS(FILE_DIGEST, file_digest, TEXT, NULL, "r.file_digest", WA_FORM_DIGEST),
    RIGHTS(CHANGED, changed, TIME, NULL, "r.changed"),
};

static const wa_column grant_columns[] = {
    GRANT(SITE, site, TEXT, NULL, "s.name"),
    GRANT(READER, reader, TEXT, NULL, "g.reader"),
    GRANT(UNTIL, until, TIME, NULL, "g.until"),
    GRANT(NOTE, note, TEXT, NULL, "g.note"),
    GRANT(WHO, who, TEXT, NULL, "g.who"),
    GRANT(ADDED, added, TIME, NULL, "g.added"),
};

static const wa_column block_columns[] = {
    BLOCK(EXTENT, extent, ENUM, wa_extent_names, "b.extent"),
    BLOCK(TARGET, target, TEXT, NULL, "b.target"),
    BLOCK(URLS, urls, LIST, NULL, "b.addresses"),
    BLOCK(REASON, reason, TEXT, NULL, "b.reason"),
    BLOCK(REQUESTER, requester, TEXT, NULL, "b.requester"),
    BLOCK(WHO, who, TEXT, NULL, "b.who"),
    BLOCK(ADDED, added, TIME, NULL, "b.added"),
    BLOCK(LIFTED, lifted, TIME, NULL, "b.lifted"),
};

const wa_kind wa_access_kinds[] = {
    {WEBARC_KIND_USER, "user", "account u",
     "u.id", user_columns, WA_COUNT(user_columns), .sight = sight_of_user},
    {WEBARC_KIND_TOKEN, "token", "token t JOIN account u ON u.id = t.account_id",
     "t.id", token_columns, WA_COUNT(token_columns), .sight = sight_of_user},
    {WEBARC_KIND_AUDIT_ENTRY, "audit entry", "audit a",
     "a.id", audit_entry_columns, WA_COUNT(audit_entry_columns)},
    {WEBARC_KIND_RIGHTS, "rule of rights",
     "rights r JOIN site s ON s.id = r.site_id LEFT JOIN document d ON d.id = r.document_id",
     "r.id", rights_columns, WA_COUNT(rights_columns), .sight = wa_sight_of_staff},
    {WEBARC_KIND_GRANT, "grant", "research_grant g JOIN site s ON s.id = g.site_id",
     "g.id", grant_columns, WA_COUNT(grant_columns), .sight = sight_of_grant,
     .for_staff = WA_FIELDS(WEBARC_GRANT_NOTE, WEBARC_GRANT_WHO)},
    {WEBARC_KIND_BLOCK, "block", "block b", "b.id", block_columns, WA_COUNT(block_columns)},
    {0},
};
/* clang-format on */
