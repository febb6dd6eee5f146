"""What an editor says that it can do, and what follows from that for us."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import attrs
from lsprotocol import types
from pygls.capabilities import ServerCapabilitiesBuilder, get_capability  # type: ignore[attr-defined]

from spellbayes.lsp.positions import Encoding


@attrs.define
class Experimental:
    """Our own keys among the client's `experimental` capabilities."""

    spellbayes_rename: bool = False
    spellbayes_installs_extra: bool = False
    spellbayes_languages: dict[str, list[str]] = attrs.Factory(dict)


class Abilities(NamedTuple):
    """The editor's capabilities, as far as they change what we do."""

    encoding: Encoding
    pulls: bool
    """Whether it asks for diagnostics, rather than being sent them."""
    refreshes: bool
    """Whether it can be told to ask for them again."""
    applies_edits: bool
    takes_versions: bool
    creates_files: bool
    takes_markdown: bool
    shows_progress: bool
    gives_settings: bool
    watches_files: bool
    renames: bool
    """Whether it takes `spellbayes.rename` to the language's own rename."""
    installs_extra: bool
    """Whether it can install the extra `languages` for this server."""
    language_globs: Mapping[str, Sequence[str]]
    """The files that it gives each language id to, if it has said."""
    is_vim: bool
    """Vim and Neovim differ from the protocol in what ends a line."""


def abilities_of(params: types.InitializeParams, experimental: Experimental) -> Abilities:
    client = params.capabilities

    def can(capability: str) -> bool:
        return bool(get_capability(client, capability))

    refreshes = can("workspace.diagnostics.refresh_support")
    takes_versions = can("workspace.workspace_edit.document_changes")
    operations = get_capability(client, "workspace.workspace_edit.resource_operations") or ()
    hover_formats = get_capability(client, "text_document.hover.content_format") or ()
    return Abilities(
        encoding=Encoding(ServerCapabilitiesBuilder.choose_position_encoding(client)),
        # An editor that cannot be told to pull again would miss new words and evidence, so it gets pushes.
        pulls=can("text_document.diagnostic") and (refreshes or not can("text_document.publish_diagnostics")),
        refreshes=refreshes,
        applies_edits=can("workspace.apply_edit"),
        takes_versions=takes_versions,
        creates_files=takes_versions and types.ResourceOperationKind.Create in operations,
        takes_markdown=types.MarkupKind.Markdown in hover_formats,
        shows_progress=can("window.work_done_progress"),
        gives_settings=can("workspace.configuration"),
        watches_files=can("workspace.did_change_watched_files.dynamic_registration"),
        renames=experimental.spellbayes_rename,
        installs_extra=experimental.spellbayes_installs_extra,
        language_globs=experimental.spellbayes_languages,
        is_vim=params.client_info is not None and "vim" in params.client_info.name.lower(),
    )
