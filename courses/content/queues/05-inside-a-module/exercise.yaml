kind: predict-output
title: Inside an ES module
topic: modules
