"""Corrections by a person. Each is recorded, and then applied to its stories and their incidents."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from ir.engine import Engine
from ir.errors import InputError
from ir.incidents.corrections import Correction, record
from ir.incidents.fusion import fuse
from ir.incidents.lookup import find_article, find_story
from ir.incidents.settling import store
from ir.incidents.story import Story, load_stories
from ir.lease import Lease
from ir.regions import Regions


class EditError(InputError):
    def __init__(self, english: str, portuguese: str) -> None:
        super().__init__(english)
        self.portuguese = portuguese


@dataclass(frozen=True)
class Editor:
    """A story is named by any of its ids, or by the address of a report. Mistakes raise InputError."""

    engine: Engine
    lock: AbstractContextManager[object]
    regions: Regions
    by: str

    def set(self, name: str, values: Mapping[str, Any]) -> Correction:
        """`values` are as `ir.incidents.values.read_values` gives them."""
        with self._turn():
            story = self._undismissed(name)
            if "kind" not in values and not story.facts():
                raise EditError(
                    f"no incident was read in {story.id}; to make it one, also give kind=…",
                    "Este caso não é uma ocorrência. Para que seja, informe primeiro o tipo.",
                )
            fused = fuse(list(story.reports.values()))
            basis = fused.facts.to_document() if fused else {}
            made = Correction(action="set", story_ids=(story.id,), values=values, basis=basis, by=self.by)
            return self._add(story, made)

    def dismiss(self, name: str) -> Correction:
        with self._turn():
            story = self._undismissed(name)
            if not story.facts():
                raise EditError(f"{story.id} is no incident as it is", "Este caso já não é uma ocorrência.")
            return self._add(story, Correction(action="dismiss", story_ids=(story.id,), by=self.by))

    def merge(self, names: Sequence[str]) -> Correction:
        """The first keeps its id."""
        with self._turn():
            stays, *others = {story.id: story for story in map(self._undismissed, names)}.values()
            if not others:
                raise EditError(f"these are one story already: {stays.id}", "Os dois já são um só caso.")
            moved = {s.id: {"reports": sorted(s.reports), "former_ids": sorted(s.former_ids)} for s in others}
            for other in others:
                stays.absorb(other)
            return self._add(
                stays, Correction(action="merge", story_ids=(stays.id, *moved), moved=moved, by=self.by)
            )

    def split(self, urls: Sequence[str]) -> Correction:
        """Their copies go with them. What stays keeps the story's id and its corrections."""
        with self._turn():
            articles = [find_article(self.engine, url) for url in urls]
            story, ids = find_story(self.engine, articles[0].id, by_article=True), {a.id for a in articles}
            if not ids <= story.reports.keys():
                raise EditError(
                    "these reports are in different stories; split each story's in turn",
                    "Estas notícias são de casos diferentes.",
                )
            if ids == story.reports.keys():
                raise EditError(
                    f"these are all the reports of {story.id}, so nothing would stay in it",
                    "Ao menos uma notícia precisa ficar neste caso.",
                )
            copies = {report.id for report in story.reports.values() if report.copy_of in ids}
            leaving = ids if ids | copies == story.reports.keys() else ids | copies
            correction = Correction(action="split", story_ids=(), by=self.by)
            new = Story(self._free_id(story, leaving, correction))
            new.reports = {key: story.reports.pop(key) for key in leaving}
            story.former_ids.discard(new.id)
            moved = {new.id: {"reports": sorted(leaving)}}
            correction = replace(correction, story_ids=(story.id, new.id), moved=moved)
            correction = self._record(story, correction)
            self._store_apart(story, [new])
            return correction

    def keep_apart(self, name: str, other_name: str) -> Correction:
        """For a pair that was offered as the same event, and is not."""
        with self._turn():
            one, other = find_story(self.engine, name), find_story(self.engine, other_name)
            if one.id == other.id:
                raise EditError(
                    f"these are one story, {one.id}; take reports out of it with split",
                    "Os dois já foram juntados. Separe as notícias do outro fato.",
                )
            correction = Correction(action="split", story_ids=(one.id, other.id), by=self.by)
            other.corrections.append(correction)
            return self._add(one, correction, other)

    def undo(self, correction_id: str) -> Correction:
        with self._turn():
            found = next(self.engine.every("corrections", {"term": {"id": correction_id}}), None)
            if not found:
                raise EditError(f"there is no correction {correction_id}", "Esta correção não existe.")
            correction = Correction.from_document(found)
            if correction.undone_at:
                raise EditError(
                    f"{correction.id} was undone already, by {correction.undone_by}",
                    f"Esta correção já foi desfeita por {correction.undone_by}.",
                )
            by_id = load_stories(self.engine, correction.story_ids)
            stories = list(dict.fromkeys(by_id[key] for key in correction.story_ids if key in by_id))
            for later in (c for story in stories for c in story.corrections if c.at > correction.at):
                if correction.moved and later.moved:
                    raise EditError(
                        f"a later {later.action} moved reports of these stories; first undo {later.id}",
                        "Desfaça antes a junção ou separação mais recente.",
                    )
            undone = replace(correction, undone_by=self.by, undone_at=datetime.now(UTC))
            for story in stories:
                story.corrections = [c for c in story.corrections if c.id != correction.id]
            parted = self._unmerge(stories[0], correction) if correction.action == "merge" and stories else []
            if correction.action == "split" and correction.moved and len(stories) > 1:
                if any(story.is_dismissed for story in stories):
                    raise EditError(
                        "one of the two stories is dismissed; undo that first",
                        "Um dos dois casos foi descartado. Desfaça antes o descarte.",
                    )
                stories[0].absorb(stories.pop())
            if stories:
                self._store_apart(stories[0], [*stories[1:], *parted])
            record(self.engine, undone)  # last, so that an undo that is cut short can be repeated
            return undone

    def _unmerge(self, story: Story, merge: Correction) -> list[Story]:
        """Reports that came after the merge stay."""
        parted = []
        for key, was in merge.moved.items():
            leaving = story.reports.keys() & set(was["reports"])
            if key in story.former_ids and leaving and leaving != story.reports.keys():
                reports = {report: story.reports.pop(report) for report in leaving}
                parted.append(Story(key, reports, story.former_ids & set(was["former_ids"])))
                story.former_ids -= parted[-1].ids
        return parted

    def _store_apart(self, stays: Story, others: list[Story]) -> None:
        """Each story gets those of the corrections that were made under its own ids."""
        every = {c.id: c for story in (stays, *others) for c in story.corrections}
        corrections = sorted(every.values(), key=lambda c: c.at)
        for story in (stays, *others):
            story.corrections = [c for c in corrections if not story.ids.isdisjoint(c.story_ids)]
        store(self.engine, [stays, *others], self.regions)

    def _free_id(self, story: Story, leaving: Collection[str], correction: Correction) -> str:
        """The id that the reports had before they were merged, or that of the first; else a new one."""
        corrected = {key for c in story.corrections if c.action == "split" for key in c.story_ids}
        ids = [report.id for report in story.in_order if report.id in leaving]
        taken = load_stories(self.engine, ids).keys() - (story.former_ids - corrected)
        free = sorted((key for key in ids if key not in taken), key=lambda key: key not in story.former_ids)
        return free[0] if free else f"{ids[0]}-{correction.id}"

    def _add(self, story: Story, correction: Correction, *others: Story) -> Correction:
        correction = self._record(story, correction)
        store(self.engine, [story, *others], self.regions)
        return correction

    def _record(self, story: Story, correction: Correction) -> Correction:
        """A command that is repeated, as after it was cut short, is one correction."""
        last = story.corrections[-1] if story.corrections else None
        if last and replace(correction, id=last.id, at=last.at) == last:
            return last
        record(self.engine, correction)
        story.corrections.append(correction)
        return correction

    def _undismissed(self, name: str) -> Story:
        story = find_story(self.engine, name)
        for correction in story.corrections:
            if correction.action == "dismiss":
                raise EditError(
                    f"{story.id} was dismissed by {correction.by}; first undo {correction.id}",
                    f"O caso foi descartado por {correction.by}. Desfaça antes o descarte.",
                )
        return story

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self.lock, Lease(self.engine).hold():
            yield
