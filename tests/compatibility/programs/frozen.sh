#!/bin/sh
# A script that was written for release 1.0. NEVER EDIT IT: if it fails, the command has broken its
# promise.
#
#     frozen.sh STORE URL
#
# STORE is a copy of the fixture of format 1, URL serves the folder site/, and webarc is on PATH. It
# leaves files in the working folder, and asks no other server.
set -eu
export WEBARC_STORE="$1"
url=$2
town=http://town.example/

fail() {
    printf 'webarc %s: %s\n' "$last" "$1" >&2
    cat out err >&2
    exit 1
}

# exits CODE ARGUMENT...: runs the command. The checks below are of its output.
exits() {
    expected=$1 code=0
    shift
    last=$*
    webarc "$@" >out 2>err || code=$?
    [ "$code" = "$expected" ] || fail "exit code $code, not $expected"
}

ok() {
    exits 0 "$@"
}

has() {
    grep -qF -e "$1" out || fail "no $1"
}

lines() {
    [ "$(grep -c '' out)" = "$1" ] || fail "not $1 lines"
}

# key NAME VALUE...: some object has these keys. A value is JSON, or a list's first item.
key() {
    cp out rows
    while [ $# -gt 0 ]; do
        grep -E "\"$1\" *: *(\[ *)?$2 *[],}]" rows >kept || fail "no $1 that is $2"
        mv kept rows
        shift 2
    done
}

# row ARGUMENT...: the command gives one object.
row() {
    ok "$@" --json
    lines 1
}

text_of() {
    sed -n "s/.*\"$1\" *: *\"\([^\"]*\)\".*/\1/p" out
}

read_harvests() {
    row site show town
    key name '"town"' seeds "\"$town\"" external_id '"T-1"' classification '"352"' retired null
    row snapshot list --site port --sort -number --limit 1
    key number 6 state '"complete"' verdict '"held"' current false
    row capture list --site town --snapshot 1 --where 'size>=4096'
    key url "\"${town}long.txt\"" status 200 media_type '"text/plain"' truncated '"length"'
    exits 3 cat "$(text_of id)"
    ok capture list --csv --where "url=${town}news"
    lines 3
    ok cat "${town}fees.txt"
    [ "$(cat out)" = 'Mooring costs three crowns.' ] || fail 'another body'
    ok cat http://old.example/ --at 2000
    has 'earlier year'
    ok text "${town}novosti"
    has 'Библиотеки'
    row why "${town}private/"
    key outcome '"refused"' rule '"robots"'
    ok snapshot log town 1
    has "${town}news"
    row diff town 1 2 --where "url=${town}news"
    key change '"modified"' gone_words 1
    row serial show herald
    key issues 3 gaps '"2001/3"'
    row event list --where type=snapshot-rejected
    key site '"port"' snapshot 4
    row report total --site town
    key sites 1 not_modified 2
    row overview
    key sites 8 held_sites 1
}

refuse() {
    exits 1 site show nowhere
    exits 1 --store nowhere site list
    exits 2 harvest "$url" --depth deep
    exits 2 site list --where
    lines 0
}

harvest() {
    ok config set depth 2
    ok config get depth
    [ "$(cat out)" = 2 ] || fail 'another value'
    row harvest "$url" --name sky --delay 0 --exclude skipped
    key site '"sky"' number 1 state '"complete"' verdict '"first"' current true
    row harvest sky --index later
    key number 2 verdict '"unchanged"'
    ok index
    row search telescopes
    key url "\"${url}about.html\"" title '"About"'
    exits 3 harvest sky --max-urls 1 --json
    key number 3 state '"partial"'
    row snapshot approve port 6
    key verdict '"approved"' current true
}

keep_sites() {
    printf 'name,Web\nmuseum,http://museum.example/\n' >sites.csv
    ok site import sites.csv --map Web=url
    ok site set museum --title Museum
    ok collection add civic museum
    ok site retire museum
    row site list --collection civic --where 'retired!=null'
    key name '"museum"' title '"Museum"'
    ok site export
    has http://museum.example/
    ok rules set ads --cut-element div.ad
    row rules list --where name=ads
    ok restraint slow museum.example 2
    row restraint list --where target=museum.example
    key delay_ms 2000
    row campaign domains --where state=unlisted
    key name '"beta.example"'
}

curate() {
    row document list --site sky
    key url "\"${url}survey.rtf\"" format '"rtf"' selection '"pending"'
    document=$(text_of id)
    ok document accept "$document" --reason 'A survey'
    row document show "$document"
    key selection '"accepted"' reason '"A survey"'
    ok document cat "$document"
    has 'Nine comets'
    printf '%s' '{\rtf1\ansi The bridge is shut.\par}' >notice.rtf
    row document deposit notice.rtf --site sky --title Notice
    key title '"Notice"'
    row record add --title 'Star chart' --creator Observatory
    record=$(text_of id)
    ok record edit "$record" --subject stars
    ok record publish "$record"
    row record list --where subject=stars
    key title '"Star chart"' state '"published"' revision 3
    printf 'title,language\nBook of Tides,en\n' >records.csv
    ok record import records.csv --publish
    ok record export --format oai_dc
    has '>Book of Tides<'
}

keep_access() {
    exits 1 --user visitor cat "$url"
    ok rights set sky --access open
    ok --user visitor cat "$url"
    has 'counts comets'
    ok rights block "$url" --reason 'A mistake'
    exits 1 --user visitor cat "$url"
    ok rights lift "$url"
    ok rights agreement town
    has 'The council agrees.'
    exits 1 --user visitor user add clerk --role editor
    ok user add clerk --role editor
    row user list --where name=clerk
    key role '"editor"' has_password false
}

preserve() {
    ok export herald --format warc --output herald.warc.gz
    ok prune port --yes
    ok backup backup
    ok --store restored restore backup
    ok --store restored reindex
    ok --store restored verify --json
    lines 0
    ok --store restored cat "${town}news" --snapshot 1
    has 'on Monday'
}

# In a new store, the scheduler finds only what this script has put there.
schedule() {
    WEBARC_STORE=new
    row site add "$url" --name sky --delay 0
    ok queue start sky
    row queue list
    ok run --once --jobs 2
    row snapshot list
    key site '"sky"' state '"complete"'
    row import herald.warc.gz --site herald
    key site '"herald"' number 1
}

ok --version
read_harvests
refuse
harvest
keep_sites
curate
keep_access
preserve
schedule
echo 'all is as in 1.0'
