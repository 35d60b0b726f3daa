"""The roles job: each person's profile, titles, seniority, and role by period."""

import pandas as pd

from ...common.frames import among
from . import leuski, profiles
from .mail import MOST_ADDRESSED, deliveries, is_direct, read_letters, sends_only_bulk
from .naming import Directory
from .periods import by_period, describe
from .proxies import find_proxies
from .reading import NOT_ENOUGH_MAIL, PATTERNS, PRIVATE_CORRESPONDENT, best_role, changed_role, role_fits
from .seniority import find_seniority
from .spheres import PRIVATE, WORK, find_spheres
from .titles import find_titles, is_clerical

METHODS = ("default", "leuski")


def find_roles(
    messages: pd.DataFrame,
    message_acts: pd.DataFrame,
    recipients: pd.DataFrame,
    people: pd.DataFrame,
    copies: pd.DataFrame,
    agents: pd.DataFrame,
    method: str = "default",
) -> dict[str, pd.DataFrame]:
    letters = read_letters(messages, message_acts, recipients)
    everyone = people.assign(bulk_sender=sends_only_bulk(letters, people))
    humans = everyone[(everyone.kind == "person") & ~everyone.bulk_sender]
    letters = letters[~letters.bulk]
    letters["sphere"] = find_spheres(letters, messages, recipients, people)
    written = messages[among(messages.id, letters.message[among(letters.sender, humans.id)])]

    directory = Directory(humans, pd.concat([messages.sender, recipients.person]))
    titles = find_titles(written, humans, directory)
    proxies = find_proxies(messages, humans, recipients, copies, agents, titles, directory)
    if method == "leuski":
        found, roles = _as_published(letters, recipients, humans)
    else:
        work = letters[letters.sphere == WORK]
        standing = find_seniority(work, recipients, humans, directory.mentions(written), titles, proxies)
        found, roles = _at_work(work, recipients, humans, standing, titles, proxies)
        roles = pd.concat([roles, _in_private(letters[letters.sphere == PRIVATE], recipients, humans)])

    latest = titles.sort_values("last_seen", kind="stable", na_position="first").groupby("person").title.last()
    found = everyone.join(found, on="id").join(latest.rename("signed_title"), on="id").reindex(columns=_PROFILE)
    found["role"] = found.role.astype("str").fillna(NOT_ENOUGH_MAIL).where(among(found.id, humans.id))
    return {
        "profiles": found.round(4),
        "roles": roles.reset_index(drop=True),
        "titles": titles,
        "proxies": proxies,
        "message_spheres": letters[["message", "sphere"]]
        .assign(direct=is_direct(letters))
        .rename(columns={"message": "id"}),
    }


_PROFILE = [
    "id",
    "bulk_sender",
    "role",
    "seniority",
    "named_by",
    "writers",
    "signed_title",
    "sent",
    "received",
    "high",
    "low",
    *profiles.FEATURES,
]


def _entries(sent: pd.DataFrame, received: pd.DataFrame, humans: pd.DataFrame) -> pd.DataFrame:
    return profiles.entries(sent[among(sent.sender, humans.id)], received[among(received.person, humans.id)])


def _as_published(
    letters: pd.DataFrame, recipients: pd.DataFrame, humans: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    entries = _entries(letters, deliveries(letters, recipients), humans)
    counts = profiles.count(entries, ["person"])
    shares = leuski.shares(counts)
    deviations = profiles.deviations(shares, shares)
    found = pd.concat([counts[["sent", "received"]], shares, profiles.marks(deviations)], axis="columns")
    found = found.assign(role=best_role(leuski.role_fits(deviations)), seniority=leuski.seniority(deviations))
    patterns = {role: [name for name, mark in marks.items() if mark > 0] for role, marks in leuski.PATTERNS.items()}
    return found, describe(entries.join(found.role.rename("name"), on="person").assign(run=0), patterns, WORK)


def _at_work(
    work: pd.DataFrame,
    recipients: pd.DataFrame,
    humans: pd.DataFrame,
    standing: pd.DataFrame,
    titles: pd.DataFrame,
    proxies: pd.DataFrame,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    entries = _entries(work, deliveries(work[is_direct(work)], recipients), humans)
    counts = profiles.count(entries, ["person"])
    shares = profiles.steadied(counts)
    deviations = profiles.supported(profiles.deviations(shares, shares), counts)
    assistants = pd.concat([proxies.agent[proxies.established], titles.person[is_clerical(titles.title)]])
    assists = among(counts.index.to_series(), assistants)
    enough = (counts.sent >= profiles.ENOUGH_MAIL) | assists
    circumstances = pd.DataFrame(
        {
            "standing": standing.seniority.reindex(counts.index).where(enough).rank(pct=True),
            "assists": assists,
            "broadcasts": (work.audience > MOST_ADDRESSED).groupby(work.sender).mean().reindex(counts.index) > 0.5,
        }
    )
    main = best_role(role_fits(deviations, circumstances))[enough]

    def read(period: pd.DataFrame) -> pd.Series:
        person = period.index.get_level_values("person")
        prior, known = (table.reindex(person).set_axis(period.index) for table in (shares, circumstances))
        usual = main.reindex(person).set_axis(period.index)
        steady = profiles.supported(profiles.deviations(profiles.steadied(period, prior), shares), period)
        return changed_role(role_fits(steady, known), usual).where(period.sent >= profiles.ENOUGH_FOR_A_CHANGE, usual)

    found = pd.concat([counts[["sent", "received"]], shares, profiles.marks(deviations), standing], axis="columns")
    roles = describe(by_period(entries[among(entries.person, main.index)], read), PATTERNS, WORK)
    return found.assign(role=main), roles


def _in_private(private: pd.DataFrame, recipients: pd.DataFrame, humans: pd.DataFrame) -> pd.DataFrame:
    """Private mail shows that there is a private life, and no part in it is guessed."""
    entries = _entries(private, deliveries(private, recipients), humans)
    several = entries[entries.duplicated("person", keep=False)]
    return describe(several.assign(run=0, name=PRIVATE_CORRESPONDENT), {}, PRIVATE)
