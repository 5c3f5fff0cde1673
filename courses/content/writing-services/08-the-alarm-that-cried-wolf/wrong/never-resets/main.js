const RESOLUTION = <<resolution>>;

exports.shouldAlarm = (histogram) => {
  const lateMs = histogram.max / 1e6 - RESOLUTION;
  return lateMs > <<limit>>;
};
