"""Media plays from any point, from the launcher and from the stored copy."""

import wave

from coursekit.digest import digest, files_under
from coursekit.lite import offline_files
from hosting import serving

SEEK = """async (name) => {
  const player = Object.assign(document.createElement("video"), { src: name, muted: true });
  const after = (event) => new Promise((resolve, reject) => {
    player.addEventListener(event, resolve);
    player.onerror = () => reject(new Error(player.error.message));
  });
  await after("loadedmetadata");
  player.currentTime = 500;
  await after("seeked");
  return player.currentTime;
}"""


def test_a_long_recording_seeks_with_the_server_and_without(tmp_path, new_context):
    (tmp_path / "index.html").write_text("<!doctype html><title>a</title>")
    for name in ("a.wav", "b.wav"):
        with wave.open(str(tmp_path / name), "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(bytes(600 * 16_000))
    digests = {name: digest(path) for name, path in files_under(tmp_path).items()}
    (tmp_path / "sw.js").write_bytes(offline_files(digests, 0)["sw.js"])
    # Firefox logs this as a seek drops a part that the worker was sending.
    page = new_context(expected_error="Failed to load ‘’").new_page()
    with serving(tmp_path) as root:
        page.goto(root)
        assert page.evaluate(SEEK, "a.wav") == 500
        page.evaluate("navigator.serviceWorker.register('sw.js').then(() => {})")
        page.wait_for_function("navigator.serviceWorker.controller")
    page.reload()
    assert page.evaluate(SEEK, "b.wav") == 500
