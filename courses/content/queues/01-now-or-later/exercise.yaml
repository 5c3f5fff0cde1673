kind: predict-output
title: Now or later
topic: promises
