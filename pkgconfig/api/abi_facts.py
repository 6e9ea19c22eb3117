"""Spells out what a source file can rely on in libabigail's description of the library.

abidiff passes what leaves the machine code alone, such as a renamed member or a lost `const`.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from abi_outline import PROBE

Types = dict[str, Element]


def spelling(types: Types, user: Element) -> str:
    """The type that `user` refers to, read from left to right: "char const *"."""
    found = types[user.attrib["type-id"]]
    if found.tag == "pointer-type-def":
        return f"{spelling(types, found)} *"
    if found.tag == "qualified-type-def":
        qualifiers = [word for word in ("const", "volatile", "restrict") if found.get(word)]
        return " ".join([spelling(types, found), *qualifiers])
    if found.tag == "array-type-def":
        return f"{spelling(types, found)} []"
    return signature(types, found) if found.tag == "function-type" else found.attrib["name"]


def signature(types: Types, function: Element) -> str:
    parameters = ", ".join(spelling(types, each) for each in function.iterfind("parameter"))
    return f"({parameters}) -> {spelling(types, function.findall('return')[0])}"


def each_fact(corpus: Element) -> Iterator[str]:
    types = {each.attrib["id"]: each for each in corpus.iterfind(".//*[@id]")}
    for function in corpus.iter("function-decl"):
        if not function.attrib["name"].startswith(PROBE):
            yield f"function {function.attrib['name']}{signature(types, function)}"
    for alias in corpus.iter("typedef-decl"):
        if alias.attrib["name"].startswith("webarc_"):
            yield f"type {alias.attrib['name']}: {spelling(types, alias)}"
    for struct in corpus.iter("class-decl"):
        for place, member in enumerate(struct.iter("var-decl"), 1):
            name = f"{struct.attrib['name']}.{member.attrib['name']}"
            yield f"member {name}: number {place}, {spelling(types, member)}"
    for constant in corpus.iter("enumerator"):
        yield f"constant {constant.attrib['name']} = {constant.attrib['value']}"


def facts(corpus: Element) -> set[str]:
    return set(each_fact(corpus))


def symbols(corpus: Element) -> dict[str, str]:
    """The version node of each."""
    return {each.attrib["name"]: each.get("version", "") for each in corpus.iter("elf-symbol")}
