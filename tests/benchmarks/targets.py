"""What each figure should be."""

AT_MOST = {
    "click_ratio": 3,
    "click_ratio_100": 4,
    "burst_cold_attacks_max_s": 3,
    "burst_max_s": 3,
    "burst_memory_mb": 150,
    "startup_s": 3,
    "memory_mb": 150,
    "stall_worst": 12,
    "playtest_first_fight_s": 10,
    "smart_clicks_beyond_declaring": 0,
    "ask_most_clicks_a_person_a_window": 1,
    "post_most_waits_in_a_monster_turn": 1,
    "post_most_waits_in_a_player_turn": 0,
    "windows_shown_with_no_choice": 0,
    "typed_commands_after_setup": 0,
    "api_calls_to_answer_a_click": 1,
    "limited_calls_per_attack": 2,
    "limited_calls_per_attack_by_post": 2,
    "odds_worst_ms": 5,
    "map_ms": 60,
    "map_kb": 300,
    "map_background_ms": 60,
    "map_background_kb": 300,
    "path_ms": 20,
    "path_maze_ms": 20,
    "import_1000_s": 5,
    "autocomplete_ms": 50,
    "autocomplete_typo_ms": 50,
}
AT_LEAST = {"engine_ratio": 5, "mirror_wins_percent": 60}


def verdict(key, value):
    if key in AT_MOST:
        return f"{'MISSED' if value > AT_MOST[key] else 'met'}: at most {AT_MOST[key]}"
    if key in AT_LEAST:
        return f"{'MISSED' if value < AT_LEAST[key] else 'met'}: at least {AT_LEAST[key]}"
    return ""
