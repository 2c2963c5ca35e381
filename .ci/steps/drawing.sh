#!/usr/bin/env bash
# A real renderer accepts a contact sheet of every shipped pack and culture.
need rsvg-convert librsvg2-bin

for culture in cultures/*.rules; do
  "$RULESMITH" generate --culture "$(basename "$culture" .rules)" --seed ci -n 60 --format svg | rsvg-convert >/dev/null
done
for pack in ages loot taverns; do
  "$RULESMITH" generate --pack "$pack" --seed ci -n 12 --format svg | rsvg-convert >/dev/null
done
