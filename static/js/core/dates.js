// Times and dates as the player has them.

export const minutesEast = () => -new Date().getTimezoneOffset();

/** Such as 2026-03-01. */
export const today = () => new Date(Date.now() + minutesEast() * 60_000).toISOString().slice(0, 10);

const dayBefore = (day) => new Date(Date.parse(day) - 86_400_000).toISOString().slice(0, 10);

/** Days in a row up to today, as in game/players/streaks.py. */
export function streak(days, upTo = today()) {
  let length = 0;
  for (let day = days.includes(upTo) ? upTo : dayBefore(upTo); days.includes(day); day = dayBefore(day)) length++;
  return length;
}

export function clock(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}
