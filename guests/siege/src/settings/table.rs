//! Every setting, with its default and its range. In the file, `break_grace_ticks` is `breakGraceTicks`.

use super::key::{Key, Setting};

macro_rules! settings {
    ($($field:ident: $type:ty = $default:expr $(, $min:literal to $max:literal)?;)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Settings {
            $(pub $field: $type,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        pub static KEYS: &[Key] = &[$(Key {
            field: stringify!($field),
            kind: <$type>::KIND,
            range: range!($($min, $max)?),
            get: |settings| settings.$field.to_number(),
            set: |settings, value| settings.$field = <$type>::from_number(value),
        },)*];
    };
}

macro_rules! range {
    () => {
        0.0..=1.0
    };
    ($min:literal, $max:literal) => {
        $min as f64..=$max as f64
    };
}

settings! {
    // Breaking
    break_progress_per_tick: f64 = 0.04, 0.001 to 1.0;
    break_grace_ticks: u32 = 10, 1 to 1000;
    break_concentration_per_breaker: f64 = 0.6, 0 to 10;
    break_concentration_cap: f64 = 4.0, 1 to 32;
    block_ops_enabled: bool = true;
    block_ops_per_tick: u32 = 20, 0 to 256;
    max_concurrent_breaks: u32 = 64, 1 to 256;
    break_drops_items: bool = true;
    break_max_hardness: f64 = 50.0, 0 to 50;
    break_protect_block_entities: bool = false;
    placed_block_lifetime_ticks: u32 = 600, 20 to 72_000;

    // Climb
    descend_threshold: f64 = 2.0, 0 to 64;
    safe_drop_blocks: u32 = 3, 0 to 256;
    climb_threshold: f64 = 2.0, 0 to 64;
    climb_horiz_radius: f64 = 5.0, 0 to 64;

    // Effects
    random_effect_enabled: bool = true;
    leap_effect_per_level: f64 = 0.35, 0 to 5;

    // Leap
    leap_enabled: bool = true;
    leap_cooldown_activations: u32 = 12, 0 to 1000;
    leap_chance: f64 = 0.4, 0 to 1;
    leap_min_range: f64 = 2.5, 0 to 64;
    leap_max_range: f64 = 8.0, 0 to 128;
    leap_horizontal_speed: f64 = 0.55, 0 to 5;
    leap_upward: f64 = 0.42, 0 to 5;
    leap_max_vertical_diff: f64 = 3.0, 0 to 64;

    // Learning
    learn_enabled: bool = true;
    learn_death_cost: u32 = 12, 0 to 1000;
    learn_radius: u32 = 1, 0 to 2;
    learn_memory_ticks: u32 = 2400, 20 to 72_000;

    // Misc
    breach_enabled: bool = true;
    breach_radius: f64 = 6.0, 0 to 64;
    night_spawn_enabled: bool = true;

    // Pathing
    flow_recompute_interval: u32 = 10, 1 to 6000;
    flow_margin: u32 = 48, 0 to 256;
    flow_max_grid: u32 = 192, 32 to 256;
    nav_speed: f64 = 1.0, 0 to 10;
    flow_break_cost: u32 = 60, 0 to 100_000;
    flow_build_cost: u32 = 100, 0 to 100_000;

    // Phases
    phase_system_enabled: bool = true;
    phase_interval_ticks: u32 = 36_000, 1 to 1_000_000;
    phase_hp_max_growth: f64 = 0.04595, 0 to 10;
    phase_hp_min_growth: f64 = 0.02626, 0 to 10;
    phase_hp_exponent: f64 = 1.6, 0.5 to 3.0;
    phase_dmg_max_growth: f64 = 0.04965, 0 to 10;
    phase_dmg_min_growth: f64 = 0.03385, 0 to 10;
    phase_dmg_exponent: f64 = 1.4, 0.5 to 3.0;
    phase_spd_max_growth: f64 = 0.04000, 0 to 10;
    phase_spd_min_growth: f64 = 0.02667, 0 to 10;
    phase_spd_exponent: f64 = 1.0, 0.5 to 3.0;
    phase_eff_chance_decay: f64 = 0.85, 0.5 to 0.999;
    phase_eff_count_decay: f64 = 0.75, 0.5 to 0.999;
    phase_eff_count_ceiling: u32 = 5, 1 to 9;
    phase_eff_amp_decay: f64 = 0.75, 0.5 to 0.999;
    phase_eff_amp_ceiling: u32 = 3, 0 to 10;
    phase_mobcap_growth: f64 = 0.9153, 0 to 100;
    phase_mobcap_exponent: f64 = 1.1, 0.5 to 3.0;
    phase_frequency_growth: f64 = 1.0667, 0 to 100;
    phase_frequency_exponent: f64 = 1.0, 0.5 to 3.0;
    phase_max_enabled: bool = false;
    phase_max: u32 = 50, 1 to 1_000_000;
    phase_loop_enabled: bool = false;
    phase_dmg_ceiling: f64 = 6.0, 1.0 to 1000.0;
    phase_hp_ceiling: f64 = 8.0, 1.0 to 1000.0;
    phase_spd_ceiling: f64 = 2.2, 1.0 to 100.0;
    phase_mobcap_ceiling: f64 = 30.0, 1.0 to 1000.0;
    phase_frequency_ceiling: f64 = 24.0, 1.0 to 1000.0;
    phase_damage_cap: f64 = 18.9, 0.5 to 1000.0;
    phase_health_cap: f64 = 200.0, 1.0 to 100_000.0;
    phase_speed_cap: f64 = 0.45, 0.05 to 10.0;

    // Play
    play_max_parties: u32 = 4, 0 to 8;
    play_max_players: u32 = 6, 1 to 8;
    play_warning_ticks: u32 = 200, 0 to 1200;

    // Spawn
    sun_burn_duration_ticks: u32 = 160, 20 to 6000;
    sun_immune_phase: u32 = 5, 0 to 1_000_000;

    // Specials
    special_enabled: bool = true;
    special_base_chance: f64 = 0.05, 0 to 1;
    special_phase_scale: f64 = 0.015, 0 to 1;
    special_max_chance: f64 = 1.0 / 3.0, 0 to 1;
    special_show_name: bool = false;
    special_action_interval: u32 = 10, 1 to 1000;
    special_sprinter_phase: u32 = 2, 0 to 1_000_000;
    special_sprinter_weight: u32 = 10, 0 to 1_000_000;
    special_leaper_phase: u32 = 3, 0 to 1_000_000;
    special_leaper_weight: u32 = 9, 0 to 1_000_000;
    special_bomber_phase: u32 = 4, 0 to 1_000_000;
    special_bomber_weight: u32 = 7, 0 to 1_000_000;
    special_screamer_phase: u32 = 5, 0 to 1_000_000;
    special_screamer_weight: u32 = 7, 0 to 1_000_000;
    special_healer_phase: u32 = 6, 0 to 1_000_000;
    special_healer_weight: u32 = 6, 0 to 1_000_000;
    special_juggernaut_phase: u32 = 6, 0 to 1_000_000;
    special_juggernaut_weight: u32 = 6, 0 to 1_000_000;
    special_necromancer_phase: u32 = 9, 0 to 1_000_000;
    special_necromancer_weight: u32 = 4, 0 to 1_000_000;
    special_splitter_phase: u32 = 11, 0 to 1_000_000;
    special_splitter_weight: u32 = 4, 0 to 1_000_000;
    special_bomber_arm_range: f64 = 3.0, 0 to 64;
    special_bomber_fuse_min_ticks: u32 = 30, 1 to 6000;
    special_bomber_fuse_max_ticks: u32 = 120, 1 to 6000;
    special_bomber_power_min: f64 = 2.0, 0 to 100;
    special_bomber_power_max: f64 = 5.0, 0 to 100;
    special_bomber_splatter_mul: f64 = 1.5, 0 to 10;
    special_bomber_blind_threshold: f64 = 0.75, 0 to 1;
    special_bomber_effect_count_ceiling: u32 = 4, 1 to 7;
    special_bomber_effect_count_decay: f64 = 0.90, 0.5 to 0.999;
    special_bomber_effect_amp_ceiling: u32 = 2, 0 to 4;
    special_bomber_effect_amp_decay: f64 = 0.92, 0.5 to 0.999;
    special_screamer_radius: f64 = 24.0, 0 to 128;
    special_healer_radius: f64 = 8.0, 0 to 128;
    special_healer_regen_ticks: u32 = 100, 1 to 72_000;
    special_healer_regen_amp: u32 = 0, 0 to 9;
    special_necromancer_min_children: u32 = 1, 0 to 64;
    special_necromancer_max_children: u32 = 2, 0 to 64;
    special_necromancer_density_cap: u32 = 40, 0 to 10_000;
    special_necromancer_density_radius: f64 = 12.0, 0 to 128;
    special_necromancer_spread: u32 = 2, 0 to 16;
    special_splitter_children: u32 = 2, 0 to 64;
    special_splitter_child_scale: f64 = 0.6, 0.05 to 10;
    special_splitter_spread: u32 = 1, 0 to 16;
    special_sprinter_speed_amp: u32 = 1, 0 to 9;
    special_sprinter_speed_mul: f64 = 1.35, 0 to 10;
    special_leaper_leap_amp: u32 = 2, 0 to 9;
    special_juggernaut_scale: f64 = 1.4, 0.05 to 10;
    special_juggernaut_health_mul: f64 = 2.0, 0.05 to 100;
    special_juggernaut_resistance_amp: u32 = 1, 0 to 9;

    // Targeting
    target_detect_radius: f64 = 40.0, 0 to 128;
    target_players_only: bool = false;

    // Variation
    enable_variation: bool = true;
    var_scale_min: f64 = 0.85, 0.05 to 10;
    var_scale_max: f64 = 1.25, 0.05 to 10;
    var_speed_min: f64 = 0.9, 0.05 to 10;
    var_speed_max: f64 = 1.2, 0.05 to 10;
    var_damage_min: f64 = 0.85, 0 to 100;
    var_damage_max: f64 = 1.3, 0 to 100;
    var_leap_min: f64 = 0.85, 0 to 10;
    var_leap_max: f64 = 1.2, 0 to 10;
    var_health_min: f64 = 0.9, 0.05 to 10;
    var_health_max: f64 = 1.2, 0.05 to 10;
}
