import{a as o}from"./chunk-BFOS5CF6.js";import"./chunk-GDQQXSMM.js";export{o as QrCode};
