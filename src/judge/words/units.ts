export interface Unit {
  readonly dimension: string;
  /** A value in the dimension's base unit is `value * scale + offset`. */
  readonly scale: number;
  readonly offset?: number;
  /** The relative error allowed in a conversion that people round, as in "a month is 30 days". */
  readonly tolerance?: number;
}

export const MINUTE = 60;
export const DAY = 86_400;
const MONTH = 30.4 * DAY;

/** Each unit's names, separated by commas. */
export const UNITS: readonly (readonly [string, Unit])[] = [
  ["s, sec, secs, second, seconds, 秒, 秒钟", { dimension: "time", scale: 1 }],
  ["ms, msec, millisecond, milliseconds, 毫秒", { dimension: "time", scale: 1e-3 }],
  ["min, mins, minute, minutes, 分钟", { dimension: "time", scale: MINUTE }],
  ["h, hr, hrs, hour, hours, 小时, 个小时, 钟头, 个钟头", { dimension: "time", scale: 60 * MINUTE }],
  ["d, day, days, 天, 日", { dimension: "time", scale: DAY }],
  ["wk, wks, week, weeks, 周, 星期, 个星期, 礼拜, 个礼拜", { dimension: "time", scale: 7 * DAY }],
  ["mo, month, months, 月, 个月, 月龄", { dimension: "time", scale: MONTH, tolerance: 0.015 }],
  ["y, yr, yrs, year, years, 年, 岁, 周岁", { dimension: "time", scale: 12 * MONTH, tolerance: 0.001 }],
  ["pg", { dimension: "mass", scale: 1e-12 }],
  ["ng, nanogram, nanograms, 纳克", { dimension: "mass", scale: 1e-9 }],
  ["mcg, ug, μg, microgram, micrograms, 微克", { dimension: "mass", scale: 1e-6 }],
  ["mg, milligram, milligrams, 毫克", { dimension: "mass", scale: 1e-3 }],
  ["g, gram, grams, 克", { dimension: "mass", scale: 1 }],
  ["kg, kilo, kilos, kilogram, kilograms, 千克, 公斤", { dimension: "mass", scale: 1e3 }],
  ["斤", { dimension: "mass", scale: 500 }],
  ["lb, lbs, pound, pounds, 磅", { dimension: "mass", scale: 453.6, tolerance: 0.01 }],
  ["fl", { dimension: "volume", scale: 1e-15 }],
  ["ul, μl, mm3, microlitre, microliter, 微升", { dimension: "volume", scale: 1e-6 }],
  ["ml, cc, millilitre, millilitres, milliliter, milliliters, 毫升", { dimension: "volume", scale: 1e-3 }],
  ["dl, decilitre, deciliter, 分升", { dimension: "volume", scale: 0.1 }],
  ["l, litre, litres, liter, liters, 升", { dimension: "volume", scale: 1 }],
  ["mm, millimetre, millimetres, millimeter, millimeters, 毫米", { dimension: "length", scale: 1e-3 }],
  ["cm, centimetre, centimetres, centimeter, centimeters, 厘米, 公分", { dimension: "length", scale: 0.01 }],
  ["m, metre, metres, meter, meters, 米", { dimension: "length", scale: 1 }],
  ["km, kilometre, kilometres, kilometer, kilometers, 公里, 千米", { dimension: "length", scale: 1e3 }],
  ["inch, inches, 英寸", { dimension: "length", scale: 0.0254, tolerance: 0.02 }],
  ["m2, 平方米", { dimension: "area", scale: 1 }],
  ["nmol", { dimension: "substance", scale: 1e-9 }],
  ["umol, μmol, micromol, micromole, micromoles, 微摩尔", { dimension: "substance", scale: 1e-6 }],
  ["mmol, meq, millimole, millimoles, 毫摩尔", { dimension: "substance", scale: 1e-3 }],
  ["mol, 摩尔", { dimension: "substance", scale: 1 }],
  ["miu, mu", { dimension: "activity", scale: 1e-3 }],
  ["u, iu, unit, units, international units, 单位, 国际单位", { dimension: "activity", scale: 1 }],
  [
    "mmhg, mm hg, millimetres of mercury, millimeters of mercury, 毫米汞柱",
    { dimension: "pressure", scale: 1 },
  ],
  ["kpa, 千帕", { dimension: "pressure", scale: 7.5, tolerance: 0.01 }],
  ["cmh2o, cm h2o, 厘米水柱", { dimension: "pressure", scale: 0.7356 }],
  [
    "° c, c, celsius, degrees, degrees c, degrees celsius, °, 度, 摄氏度",
    { dimension: "temperature", scale: 1 },
  ],
  [
    "° f, f, fahrenheit, degrees f, degrees fahrenheit, 华氏度",
    { dimension: "temperature", scale: 5 / 9, offset: -160 / 9, tolerance: 0.002 },
  ],
  ["%, percent, per cent", { dimension: "share", scale: 1 }],
  ["times, time, beats, cells, 次, 回, 遍, 下", { dimension: "count", scale: 1 }],
  ["billion", { dimension: "count", scale: 1e9 }],
  ["point, points, 分", { dimension: "points", scale: 1 }],
];
