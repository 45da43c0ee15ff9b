import{a as o}from"./chunk-X5ZTUCGF.js";import"./chunk-DA745LBK.js";export{o as QrCode};
