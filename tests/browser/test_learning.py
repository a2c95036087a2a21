from playwright.sync_api import expect

from tests.support.lessons import LESSONS


def test_the_lessons_lead_from_the_home_page_to_a_game_with_level_1(client, visitor):
    me = visitor(reduced_motion="reduce").open("/")
    me.link("Learn the rules").click()
    for lesson in LESSONS[:-2]:
        me.sees_position(lesson["position"])
        me.play(lesson["answers"][-1])
        me.button("Next lesson").click()
    me.sees("Lesson 7 of 8")
    me.open("/learn").square("c3").click()
    me.sees("not in the occupied row nearest to you")
    me.play("a1-a4")
    me.sees("North still reaches the goal")
    expect(me.page.locator(".trail.bad .head")).to_have_count(1)
    me.button("Show the answer").click()
    me.sees("An answer is a1-c2")
    me.play("c1-d1")
    me.button("Next lesson").click()
    me.sees_position(LESSONS[-1]["position"])
    me.play("c1-d1")
    expect(me.page.locator(".trail.good .route")).to_have_count(2)
    expect(me.page.get_by_role("img", name="done")).to_have_count(8)
    me.button("Play the level 1 bot").click()
    assert client.get(f"games/{me.game_id}").ok()["seats"]["north"]["level"] == 1
