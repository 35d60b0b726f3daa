"""The files that mail programs keep beside their mail. Many have no signature, so they are told by name."""

import re

_KINDS = {
    "a mail program's index or settings": (
        r"[^/]*\.(?:msf|toc|pce|cmeta|ev-summary|ibex\.index(?:\.data)?)|dovecot[.-][^/]*|table_of_contents"
        r"|Info\.plist|\.mboxCache\.plist|Envelope Index[^/]*|msgFilterRules\.dat|popstate\.dat|filterlog\.html"
        r"|courierimap[^/]*|maildirfolder|maildirsize|subscriptions|\.uidvalidity|\.mbsyncstate|\.mh_sequences"
        r"|archive_browser\.html|User Settings/[^/]*\.json"
    ),
    "contacts": r"[^/]*\.(?:vcf|mab|ldif|nnt)|abook[^/]*\.sqlite",
    "a file in Eudora's Attach folder": r"attach/[^/]*",
    "a calendar": r"[^/]*\.ics",
}
APPLE_ATTACHMENT = re.compile(r"/Attachments/\d+/[\d.]+/[^/]*$|\.emlxpart$")
_EMPTY_FOLDER = re.compile(r"/(?:In|Out|Inbox|Sent|Trash|Drafts|Junk|Templates|Archives|Unsent Messages|mbox)(\.mbx)?$")


def kind_of(source: str, head: bytes) -> str | None:
    if not head and _EMPTY_FOLDER.search(source):
        return "an empty mail folder"
    return next((kind for kind, names in _KINDS.items() if re.search(f"/(?:{names})$", source, re.I)), None)
