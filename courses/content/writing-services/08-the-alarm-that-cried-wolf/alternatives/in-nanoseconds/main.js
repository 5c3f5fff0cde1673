const LONGEST_GAP = (<<resolution>> + <<limit>>) * 1_000_000;

exports.shouldAlarm = (histogram) => {
  try {
    return histogram.percentile(100) > LONGEST_GAP;
  } finally {
    histogram.reset();
  }
};
