import{a as o}from"./chunk-M2UP2JED.js";import"./chunk-XDVCL52T.js";export{o as QrCode};
