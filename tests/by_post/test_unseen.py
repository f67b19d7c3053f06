from combat.engine.model import commands as c
from tests.web.test_powers_at_the_table import gift


def test_an_unseen_npc_and_a_look_for_them_are_in_no_post(game, hook):
    gift(game, "Jan", obfuscate=2)
    gift(game, "Marcus", auspex=3)
    game.on_discord(hook)
    game.start()
    game.order(Jan=3, Marcus=2)
    game.settle()
    hook.taken.clear()
    jan = game["Jan"].id
    game.do(c.Use(by=jan, what="Unseen Presence"))
    game.do(c.Use(by=game["Marcus"].id, what="See the Unseen", target=jan, offered=True, private=True))
    while game.fight.prompts:
        game.answer()
    assert game["Marcus"].id in game["Jan"].seen_by
    if game.queue[0] == "Jan":
        game.passes("Jan")
    game.passes("Marcus")
    game.settle()
    told = " ".join(body["content"] for body in hook.taken)
    assert "Livia is up" in told and "Jan" not in told and "Unseen" not in told
