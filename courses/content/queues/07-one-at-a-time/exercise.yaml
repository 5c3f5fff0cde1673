kind: code
title: One at a time
topic: await
files: {database.js: read-only}
