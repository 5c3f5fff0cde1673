number: 7
title: Writing services
summary: Find what blocks a server, measure it, and keep the loop turning through long jobs and slow clients.
assignment:
  when-write-says-no: 1
  the-login-rush: 2
  the-oversized-upload: 3
  the-alarm-that-cried-wolf: 3
