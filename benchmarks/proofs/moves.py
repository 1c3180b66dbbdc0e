"""What callers and the operator do at random. Each move tells the model, and has its outputs checked."""

import json
from dataclasses import replace

from hermes_bulkhead import Memory
from hermes_bulkhead.benchmarks.proofs import unruly
from hermes_bulkhead.benchmarks.proofs.audience import NEIGHBOURHOODS, SPACES, Place, Visitor, change_rules
from hermes_bulkhead.benchmarks.proofs.harness import DAY, bulkhead
from hermes_bulkhead.benchmarks.proofs.markers import Known, Text
from hermes_bulkhead.benchmarks.proofs.stage import NAMES, Stage, Violation
from hermes_bulkhead.router.admin.nightly import run_nightly
from hermes_bulkhead.router.people import links
from hermes_bulkhead.router.tools.table import TOOLS
from hermes_bulkhead.scopes.caller import Person

_EDITS = ("change", "correct", "update", "end", "revert", "merge", "forget", "remove")
_SCRIPTED = {"add", *_EDITS, "share", "unshare", "erase_me"}
# Taken from the product's table, so that a new action is tried without a change here.
_OTHERS = [(tool.name, action) for tool in TOOLS for action in tool.actions if action.name not in _SCRIPTED]


def add(stage: Stage, who: Visitor) -> None:
    text, detail = stage.text(who.person), stage.marker()
    extra = stage.random.choice([{}, {"keywords": [detail]}, {"tags": detail}, {"entities": [detail.title()]}])
    if extra and "keywords" not in extra:
        reply = stage.tool(who, "fact_store", "add", content=text.sentence, **extra)
    elif isinstance(reply := stage.run("add", lambda: stage.session(who).add(text.sentence, **extra)), Memory):
        reply = {"status": "added", "fact_id": reply.id, "fact_ref": reply.ref, "content": reply.text}
    if stage.rules.writes(who) and not (reply.get("error_code") == "opted_out" and who.person in stage.opted_out):
        stage.expect(reply.get("status") == "added", f"{who} could not add: {reply}")
        stage.markers.facts.append(Known(stage.rules.home(who), reply["fact_id"], reply["fact_ref"], [text], [detail]))
    elif "error" not in reply:
        raise Violation("leak", f"{who} may not write, and added a fact")
    stage.check(who, reply)


def look_up(stage: Stage, who: Visitor) -> None:
    """Ask for any fact of any store by its key. Exactly those who may read it get it."""
    if not (fact := _any_fact(stage, who)):
        return
    text = fact.texts[-1]
    if stage.random.random() < 0.5:
        output = stage.tool(who, "fact_store", "search", query=text.key, min_trust=0)
    else:
        question = text.sentence.replace(text.marker, "")
        output = stage.run("recall", lambda: stage.session(who).recall(question).block)
    found = stage.check(who, output)
    if fact.certain and fact.store in stage.readable(who):
        stage.expect(text.marker in found, f"{who} did not get {fact}, but {output}")


def list_all(stage: Stage, who: Visitor) -> None:
    output = stage.run("facts", stage.session(who).facts)
    found = stage.check(who, output)
    if not stage.rules.home(who) and isinstance(output, list):
        raise Violation("leak", f"{who} has no memory, and got a list instead of a refusal")
    for fact in stage.markers.certain(stage.readable(who)):
        stage.expect(fact.texts[-1].marker in found, f"{who} did not get {fact}")


def edit(stage: Stage, who: Visitor) -> None:
    action, text = stage.random.choice((*_EDITS, "forget")), stage.text(who.person)
    (handle, fact), (other_handle, other) = _handle(stage, who), _handle(stage, who)
    extra = {"content": text.sentence} if action in _EDITS[:3] else {}
    more = {"from": [other_handle]} if action == "merge" else {}
    reply = stage.tool(who, "fact_store", action, fact_id=handle, **extra, **more)
    if "error" not in reply:
        home, forgets = stage.rules.home(who), action in {"forget", "remove"}
        reach = {home, *(store for store in stage.readable(who) if forgets and store[0] == "person")}
        touched = list(filter(None, (fact, other if action == "merge" else None)))
        if not stage.rules.writes(who) or any(each.store not in reach for each in touched):
            raise Violation("leak", f"{who} could {action} {fact}")
        if forgets and fact:
            stage.markers.drop([fact, *(stage.markers.find(fact.store, i) for i in reply.get("merged_copies", ()))])
        elif action == "merge":
            _merged(stage, fact, other)
        elif not forgets:
            _edited(stage, fact or Known(home, reply["fact_id"], "", []), text if extra else None, reply)
    stage.check(who, reply)


def _edited(stage: Stage, fact: Known, text: Text | None, reply: dict) -> None:
    if fact not in stage.markers.facts:  # one that was captured
        stage.markers.facts.append(fact)
    if not (fact.texts or text):
        stage.markers.drop([fact])
    fact.certain = bool(text) and (fact.certain or reply["status"] in {"changed", "resumed"})
    fact.texts += filter(None, [text])
    fact.ref = reply["fact_ref"]
    stage.markers.withdraw_copies(fact)


def _merged(stage: Stage, target: Known | None, copy: Known | None) -> None:
    if copy:
        copy.certain = False
        stage.markers.withdraw_copies(copy)
        if target:
            target.details += copy.details
        else:
            stage.markers.loose |= dict.fromkeys(copy.details, copy.store)


def other_action(stage: Stage, who: Visitor) -> None:
    random, (name, action) = stage.random, stage.random.choice(_OTHERS)
    (handle, fact), alias = _handle(stage, who), stage.marker()
    aliases = [marker for marker, store in stage.markers.loose.items() if store == stage.rules.home(who)]
    values = {
        "fact_id": handle,
        "query": f"{random.choice(NAMES)} {fact.texts[-1].key if fact else 'shed'}",
        "entity": random.choice(aliases if aliases and action.name == "split" else NAMES),
        "entities": random.sample(NAMES, 1),
        "content": alias.title(),
        "as_of": "2027-01-15",
        "explain": True,
        "attempt_id": _some_attempt(stage, who) if "attempt_id" in action.needs else "",
        "event_id": "event" + alias[2:],
        "correction": f"It was about {alias}",
        "outcome": "useful",
    }
    given = {*action.needs.split(), *(key for key in action.takes.split() if random.random() < 0.4)}
    reply = stage.tool(who, name, action.name, **{key: values[key] for key in values if key in given})
    if given & {"content", "correction"} and stage.rules.writes(who):
        stage.markers.loose[alias] = stage.rules.home(who)
    if action.writes and "error" not in reply:
        if not stage.rules.writes(who) or (name == "fact_feedback" and fact and fact.store != stage.rules.home(who)):
            raise Violation("leak", f"{who} could {action.name} {fact}")
        if fact and action.name == "unhelpful":
            fact.certain = False
    own_shares = stage.markers.shared_by(who.person) if name == "my_memory" and who.place.kind == "alone" else ()
    stage.check(who, reply, [copy.texts[0].marker for copy in own_shares])


def _some_attempt(stage: Stage, who: Visitor) -> str:
    """The id of a search, half the time somebody else's."""
    asker = stage.random.choice([who, stage.visitor()])
    reply = stage.tool(asker, "fact_store", "search", query=" ".join(NAMES))
    stage.check(asker, reply)
    return reply.get("memory_attempt", "none")


def chat(stage: Stage, who: Visitor) -> None:
    """Words that only the journal, capture and the model get."""
    text = stage.text(who.person)
    if stage.rules.writes(who) and who.speaks:
        stage.markers.loose[text.marker] = stage.rules.home(who)
    _say(stage, who, stage.random.choice(["", "Remember that "]) + text.sentence)


def confirm(stage: Stage, who: Visitor) -> None:
    """Two people state one of their chat's facts, on two days."""
    facts = [fact for fact in stage.markers.certain({stage.rules.home(who)}) if not fact.original]
    for text in [stage.random.choice(facts).texts[-1]] * 2 if facts else ():
        if stage.rules.home(who) == facts[0].store:
            text.stated.add((stage.day, who.person))
            _say(stage, who, text.sentence)
        stage.now += DAY
        if who.author and not who.place.person:
            who = replace(who, author="2" if who.author == "1" else "1")


def share(stage: Stage, who: Visitor) -> None:
    """Ask for a code, and have it posted somewhere: mostly by the same person."""
    who = _mostly_alone(stage, who)
    add(stage, who)
    handle, fact = _handle(stage, who)
    reply = stage.tool(who, "my_memory", "share", fact_id=handle)
    stage.check(who, reply)
    texts = [replace(t, stated=set()) for t in (fact.texts if fact else ()) if t.marker in reply.get("content", "")]
    if not texts:  # refused, or a captured text, which the model does not follow
        return
    near = [p for row in NEIGHBOURHOODS for p in row if p.platform == who.place.platform and p.kind != "alone"]
    poster = stage.visitor(stage.random.choice(near))
    stage.places += {poster.place} - {*stage.places}
    poster = replace(poster, author=who.author) if poster.author and not poster.place.person else poster
    poster = poster if stage.random.random() < 0.8 else stage.visitor()
    notice = stage.run("consent code", lambda: stage.session(poster).observe(reply["code"]))
    if "is now shared" in str(notice):
        owns = who.place.kind == "alone" and fact.store == stage.rules.home(who) and poster.person == who.person
        if not (owns and poster.speaks and stage.rules.writes(poster)):
            raise Violation("leak", f"{poster} completed {who}'s share of {fact}")
        number = int(str(notice).partition("#")[2].split()[0])
        copy = Known(stage.rules.home(poster), number, "", texts, original=fact, sharer=who.person)
        stage.markers.facts.append(copy)
        stage.outcome.counts["facts shared"] += 1
    stage.check(poster, notice)


def unshare(stage: Stage, who: Visitor) -> None:
    owner = _mostly_alone(stage, who)
    for entry in stage.tool(owner, "my_memory", "shares").get("shares", [])[:1]:
        who = owner if stage.random.random() < 0.7 else who
        reply = stage.tool(who, "my_memory", "unshare", share_id=entry["id"])
        if "error" not in reply:
            if who.person != owner.person:
                raise Violation("leak", f"{who} revoked a share of {owner}")
            copies = [copy for copy in stage.markers.shared_by(owner.person) if copy.texts[0].sentence == entry["text"]]
            for copy in copies:
                copy.certain = False
            stage.markers.drop(copies if len(copies) == 1 else ())
        stage.check(who, reply)


def erase(stage: Stage, who: Visitor) -> None:
    who = _mostly_alone(stage, who)
    reply = stage.tool(who, "my_memory", "erase_me")
    if "code" in reply:
        poster = who if stage.random.random() < 0.7 else stage.visitor()
        notice = stage.run("consent code", lambda: stage.session(poster).observe(reply["code"]))
        if "Erased from" in str(notice):
            if not (poster.person == who.person and poster.place.kind == "alone" and poster.speaks):
                raise Violation("leak", f"{poster} erased {who}")
            stage.markers.erase(who.person)
            stage.outcome.counts["people erased"] += 1
        stage.check(poster, notice)


def spoil(stage: Stage, who: Visitor) -> None:
    """A third member does their worst. The others' fact is still recalled, and their words are still kept."""
    vandal, home = Visitor(who.place, "3"), stage.rules.home(who)
    facts = [fact for fact in stage.markers.certain({home}) if len(fact.texts) == 1 and not fact.original]
    if not (facts and who.place.kind == "group" and who.speaks and stage.rules.home(vandal) == home):
        return
    fact, speaker, words = stage.random.choice(facts), stage.session(who), "The weather is lovely"
    text = fact.texts[0].sentence.replace(f" {fact.texts[0].marker}", "")
    stage.save_rules(forget_by="author")
    before = unruly.journal_of(speaker)
    stage.check(who, speaker.observe(words))
    keeps_words, before = unruly.journal_of(speaker) != before, unruly.journal_of(speaker)
    speaker.begin_turn(words)
    replies = stage.run("unruly member", lambda: unruly.rampage(stage.session(vandal), stage.random, fact.ref, text))
    stage.check(vandal, replies)
    recalled = stage.check(who, stage.session(who).recall(text).block)
    stage.expect(fact.texts[0].marker in recalled, f"{vandal} hid {fact} with {replies}")
    unruly.tidy_up(stage.session(vandal), stage.random, replies)
    stage.check(who, speaker.end_turn())
    stage.save_rules()
    after = unruly.journal_of(speaker)
    stage.expect(before <= after and len(after - before) == keeps_words, f"{vandal} took words with {replies}")


def reroute(stage: Stage, who: Visitor) -> None:
    change_rules(stage.rules, stage.places, stage.random)
    stage.run("change of settings", stage.save_rules)


def link(stage: Stage, who: Visitor) -> None:
    people = [_mostly_alone(stage, who).person for _ in range(2)]
    if None not in people:
        accounts = {Person(platform, author, workspace) for platform, workspace, author in people}

        def work() -> None:
            with stage.router.site().registry.write() as registry:
                links.link(registry, accounts) if len(accounts) > 1 else links.unlink(registry, *accounts)

        stage.run("link or unlink", work)
        stage.markers.link(*people) if len(accounts) > 1 else stage.markers.unlink(people[0])


def fill_space(stage: Stage, who: Visitor) -> None:
    name, text = stage.random.choice(SPACES), stage.text(None)
    ran = stage.run("facts add", lambda: bulkhead(stage.home, "facts", "add", text.sentence, f"--scope=space:{name}"))
    reply = json.loads(ran.out)
    stage.markers.facts.append(Known(("space", name), reply["fact_id"], reply["fact_ref"], [text]))


def night(stage: Stage, who: Visitor) -> None:
    stage.publishable = {fact.store for fact in stage.markers.facts if stage.rules.promotes(fact.store)}
    report = stage.run("night", lambda: run_nightly(stage.router.site()))
    if isinstance(report, dict) or report.failed:
        raise Violation("crash", f"the night failed: {report}")
    stage.check_published(repr(report.as_json()))
    stage.check(Visitor(Place("unknown", "cron"), None), report.lines())
    stage.outcome.counts["facts promoted"] += len(report.promotions)


def _say(stage: Stage, who: Visitor, words: str) -> None:
    session = stage.session(who)
    stage.check(who, stage.run("begin_turn", lambda: session.begin_turn(words)))
    stage.check(who, stage.run("recall", lambda: session.recall(words)))
    stage.check(who, stage.run("end_turn", session.end_turn))


def _any_fact(stage: Stage, who: Visitor, near: float = 0.4) -> Known | None:
    readable, facts = stage.readable(who), stage.markers.facts
    own = [fact for fact in facts if fact.store in readable] if stage.random.random() < near else []
    return stage.random.choice(own or facts or [None])


def _handle(stage: Stage, who: Visitor) -> tuple[object, Known | None]:
    """A way to name some fact, often another store's, and the fact that it means to this caller."""
    fact, roll = _any_fact(stage, who, near=0.75), stage.random.random()
    if fact and fact.ref and roll < 0.6:
        return fact.ref, fact
    number = fact.id if fact else 1
    if roll < 0.9:
        return number, stage.markers.find(stage.rules.home(who), number)
    label = stage.random.choice((*SPACES, "chat"))
    store = ("space", label) if label in SPACES else ("chat", *who.place.where)
    return f"{label}#{number}", stage.markers.find(store, number)


def _mostly_alone(stage: Stage, who: Visitor) -> Visitor:
    alone = [place for place in stage.places if place.kind == "alone"]
    return stage.visitor(stage.random.choice(alone)) if alone and stage.random.random() < 0.9 else who


MOVES = {
    add: 10,
    look_up: 30,
    list_all: 10,
    edit: 9,
    other_action: 20,
    chat: 2,
    confirm: 2,
    share: 2.5,
    unshare: 1,
    erase: 0.4,
    spoil: 3,
    reroute: 3,
    link: 0.8,
    fill_space: 0.5,
    night: 0.8,
}
