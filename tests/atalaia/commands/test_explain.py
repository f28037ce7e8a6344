from tests.support.portals import Answer, serving


def test_status_names_what_is_missed_and_explain_tells_why(atalaia):
    atalaia.env["ATALAIA_CRAWL_DELAY"] = "0s"
    with serving() as portal:
        kept, late = portal.fill(2)
        portal.routes[late.path] = Answer(status=404)
        atalaia.list_portals({"name": "Gazeta", "url": portal.url})
        assert atalaia.run("crawl").returncode == 0
        status = atalaia.run("status").stdout
        assert "50%" in status
        assert f"the page is not found\n    {portal.origin}{late.path}\n" in status

        (facts,) = atalaia.json_lines("explain", "--json", portal.origin + kept.path)
        assert (facts["collected"], facts["portal"], facts["now"]) == (True, "Gazeta", None)
        del portal.routes[late.path]
        told = atalaia.run("explain", portal.origin + late.path).stdout
    assert told.startswith("Not collected (not_found): the page is not found\n")
    assert f"the front page {portal.url}\n" in told
    assert told.endswith("it would be stored\n")
    assert len(atalaia.articles()) == 1
