def test_a_whole_turn(table):
    table.britain.do("proforma.submit")
    table.britain.do("forces.buy", kind="warship", area="approaches")
    table.britain.do("agents.send", area="congo")
    table.britain.do("investments.place", area="congo")
    table.britain.do("claims.protectorate", area="egypt")
    table.control.do("clock.start")
    table.play_to("claims")
    table.britain.do("claims.roll", area="egypt", dice=[9])
    table.wait(20 * 60)

    assert table.position == (2, "income")
    assert table.britain.cash == 12 - 3 - 2 - 3 - 2
    assert table.area("egypt")["holder"] == "britain"
    assert table.area("congo")["investments"] == {"britain": 1}
    assert any("Egypt accepts British protection" in story for story in table.news)
