const RESOLUTION = <<resolution>>;

exports.shouldAlarm = (histogram) => {
  const lateMs = histogram.max / 1e6 - RESOLUTION;
  histogram.reset();
  return lateMs > <<limit>>;
};
