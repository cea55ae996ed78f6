// Runs before the first paint, so that the page never flashes in the wrong theme.
document.documentElement.classList.add("js");
try {
  const theme = JSON.parse(localStorage.getItem("ripple:theme"));
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Storage is blocked, so the system's theme stands.
}

// The daily puzzle goes by the player's own date.
document.cookie = `ripple_utc_offset=${-new Date().getTimezoneOffset()}; path=/; max-age=31536000; samesite=lax`;
