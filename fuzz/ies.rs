//! Reads any bytes as an IES file, and looks into what they hold.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(profile) = lampgrid_profile::Profile::from_ies(bytes) {
        for way in [[0.0, 0.0, -1.0], [0.3, -0.8, 0.5], [0.0; 3]] {
            assert!((0.0..=1.001).contains(&profile.towards(way.into()).x));
        }
        assert!(profile.tilt_factor(30.0) >= 0.0);
    }
});
