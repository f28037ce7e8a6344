"""A release's public Python names as stubs, and what today's code has broken of them."""

import re
import sys
from pathlib import Path

import griffe

PACKAGES = ("atalaia", "crawler", "dashboards", "ir")
_HEADING = "## "
# The stubs hold no values: a release may correct a constant or a default.
_HARMLESS = (griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE, griffe.BreakageKind.PARAMETER_CHANGED_DEFAULT)


def load(root, packages=PACKAGES):
    """Reads the source without running it."""
    loader = griffe.GriffeLoader(search_paths=[root], allow_inspection=False)
    for package in packages:
        loader.load(package, try_relative_path=False)
    loader.resolve_aliases(implicit=True, external=False)
    return loader.modules_collection


def stubs_of(code):
    modules = {module.path: module for package in code.members.values() for module in _modules(package)}
    return "".join(f"{_HEADING}{name}\n{''.join(_stubs(modules[name]))}" for name in sorted(modules))


def read_stubs(text):
    """Each module by its dotted name."""
    sections = (section.partition("\n") for section in re.split(f"(?m)^{_HEADING}", text)[1:])
    return {name: griffe.visit(name, Path(name), source) for name, _, source in sections}


def breaks(stubs, code):
    """A name that was moved counts as present where it is imported again."""
    for name, old in read_stubs(stubs).items():
        try:
            new = code[name]
        except KeyError:
            yield f"{name}: the module was removed"
            continue
        for found in griffe.find_breaking_changes(old, new):
            if found.kind not in _HARMLESS:
                detail = found.old_value or found.new_value
                argument = f" ({detail.name})" if isinstance(detail, griffe.Parameter) else ""
                yield f"{found.obj.path}: {found.kind.value}{argument}"


def _modules(module):
    yield module
    for member in module.members.values():
        is_own = not member.is_alias and member.is_module
        if is_own and member.name != "migrations" and not member.name.startswith("_"):
            yield from _modules(member)


def _stubs(parent, indent=""):
    for name, member in parent.all_members.items():
        is_listed = parent.is_module and name in (parent.exports or ())
        if (member.is_imported and not is_listed) or (member.is_private or name == "__all__"):
            continue
        if member.is_function:
            yield f"{indent}def {name}({_parameters(member)}): ...\n"
        elif member.is_class:
            yield f"{indent}class {name}:\n"
            yield "".join(_stubs(member, f"{indent} ")) or f"{indent} ...\n"
        elif member.is_attribute and not _is_in_script(member):
            yield f"{indent}{name} = ...\n"


def _is_in_script(attribute):
    return any(line.startswith("if __name__ ==") for line in attribute.module.lines[: attribute.lineno])


def _parameters(function):
    kinds = griffe.ParameterKind
    written = {kind: [] for kind in kinds}
    for each in function.parameters:
        is_variadic = each.kind in (kinds.var_positional, kinds.var_keyword)
        written[each.kind].append(each.name if each.required or is_variadic else f"{each.name}=...")
    star = [f"*{name}" for name in written[kinds.var_positional]] or ["*"] * bool(written[kinds.keyword_only])
    return ", ".join(
        [
            *written[kinds.positional_only],
            *["/"] * bool(written[kinds.positional_only]),
            *written[kinds.positional_or_keyword],
            *star,
            *written[kinds.keyword_only],
            *(f"**{name}" for name in written[kinds.var_keyword]),
        ]
    )


if __name__ == "__main__":
    print(stubs_of(load(sys.argv[1])), end="")
