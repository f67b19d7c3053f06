from benchmarks import inputs


def test_the_counter_counts_keys_and_clicks_and_a_run_of_typing_as_one(table):
    laptop = table.rome().laptop
    laptop.add_init_script(inputs.COUNTER)
    laptop.goto(f"/campaigns/{table.campaign.pk}/fights/new/")

    def name_the_fight():
        laptop.get_by_label("The fight’s name").click()
        laptop.keyboard.press("Control+a")
        laptop.keyboard.type("many letters")
        laptop.keyboard.press("Tab")

    assert inputs.counted(laptop, name_the_fight) == 5


def test_setting_up_attacking_and_a_whole_round_stay_within_their_budgets(table):
    table.rome().laptop.goto(f"/campaigns/{table.campaign.pk}/")
    figures = inputs.measure(table.laptop, table.new_phone)
    assert figures.keys() == inputs.BUDGETS.keys()
    assert {name: count for name, count in figures.items() if not 0 < count <= inputs.BUDGETS[name]} == {}
