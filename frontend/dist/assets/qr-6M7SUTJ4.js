import{a as o}from"./chunk-N2JDTTWJ.js";import"./chunk-KBJHJ5UD.js";export{o as QrCode};
