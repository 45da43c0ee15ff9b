import{a as o}from"./chunk-Y2HEAVJZ.js";import"./chunk-76VUYFQI.js";export{o as QrCode};
