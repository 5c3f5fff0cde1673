kind: predict-output
title: Taking turns
topic: await
