import{a as o}from"./chunk-KPU3C6DX.js";import"./chunk-MLTEY4RS.js";export{o as QrCode};
