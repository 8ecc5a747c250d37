//! Each example runs, and gives what its scene must.

use std::process::Command;

/// What it printed, and its picture if it made one.
fn run(program: &str) -> (String, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("out.png");
    let output = Command::new(program).arg(&picture).env("LAMPGRID_VALIDATE", "1").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let pixels = std::fs::read(picture).map_or(Vec::new(), |bytes| {
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels
    });
    (String::from_utf8(output.stdout).unwrap(), pixels)
}

#[test]
fn the_server_follows_the_cart_and_the_lamp() {
    // 100 cd at √13 m, with a range of 10 m.
    let expected = "behind the cart: 0.0 lux\nthe cart has gone: 7.6 lux\nthe lamp is out: 0.0 lux\n";
    assert_eq!(run(env!("CARGO_BIN_EXE_server")).0, expected);
}

#[test]
fn the_engine_is_lit_alike_in_every_way() {
    // 300 ÷ (9 + x²)^1.5 lux, at x = 2, 0.8 and 1.2.
    let expected = "its own casters: 6 0 9\nits own shading: 6 0 9\nits own masks: 6 10 0\ncasters from a scene: 6 0 9\n";
    assert_eq!(run(env!("CARGO_BIN_EXE_engine")).0, expected);
}

#[test]
fn the_forward_renderer_shows_every_lamp_in_its_colour_and_with_its_shadow() {
    let pixels = run(env!("CARGO_BIN_EXE_forward")).1;
    for lamp in 0..256 {
        // There are 8 pixels to a metre. The shadow lies from 0.6 to 1.4 m to the right of the lamp.
        let right_by = |offset: isize| {
            let under = (lamp / 16 * 32 + 16) * 512 + lamp % 16 * 32 + 16;
            &pixels[4 * usize::wrapping_add_signed(under, offset)..][..3]
        };
        assert!((0..3).all(|channel| (right_by(0)[channel] > 180) == (channel == lamp % 3)), "{lamp}");
        assert!(right_by(-9)[lamp % 3] > 120 && right_by(8) == [0; 3], "{lamp}: {:?}", right_by(8));
    }
}
